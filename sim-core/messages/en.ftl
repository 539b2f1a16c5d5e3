## Limits

limit-source = This file passes the limit of { $limit } bytes. Keep only the kernel and its helpers.
limit-macros = Macros expand past the limit of { $limit } tokens. Use a loop or a function instead.
limit-nesting = This is nested past the limit of { $limit } levels. Break it into smaller statements.
limit-operations = Inlined and unrolled, the kernel passes the limit of { $limit } operations. Unroll less, or call fewer helpers.
limit-local-array = This local array passes the limit of { $limit } elements. Make it smaller, or `__shared__`.
limit-array = This array passes the limit of { $limit } bytes. Make it smaller.
limit-buffers = The buffers pass the limit of { $limit } bytes in all. Give them fewer elements.
limit-grid = The grid passes the limit of { $limit } workgroups. Launch fewer.
limit-instructions = The run passed its limit of { $limit } wave instructions. Launch less work, or raise `--max-instructions`.
limit-instructions-in-loop = The run passed its limit of { $limit } wave instructions in this loop. Check that the loop ends; if it does, launch less work or raise `--max-instructions`.

## The launch

unreadable = Cannot read { $path }: { $why }
too-many-threads = A workgroup of { $threads } threads passes the machine's limit of { $limit }. Use a smaller block and a larger grid.
too-much-lds = A workgroup asks for { $bytes } bytes of LDS, and the limit is { $limit }. Make the `__shared__` arrays smaller.
too-many-vgprs-reserved = { $vgprs } VGPRs do not fit: the limit for a workgroup of { $threads } threads is { $limit }. Reserve fewer, or use a smaller block.
too-many-vgprs = The kernel needs { $vgprs } VGPRs here, and the limit for this launch is { $limit }. Keep fewer values alive at once, or use a smaller block.
too-many-sgprs = The kernel passes the limit of { $limit } SGPRs. Use fewer parameters, or nest branches less deeply.
unknown-machine = There is no machine `{ $name }`. Choose from: { $known }.
unknown-wave-size = { $machine } has no waves of { $size } threads. Its sizes are: { $known }.
launch-quotes = A quote in the `// launch:` line is not closed. Close it, or remove it.
launch-unknown-flag = The `// launch:` line has `{ $flag }`, which is not a flag that it knows. Flags start with two hyphens, and a value with spaces needs quotes.
launch-flag-value = In the `// launch:` line, `{ $flag }` lacks a valid value. Write one after the flag.
launch-dimensions = `{ $flag } { $text }` is not a size. Give one to three whole numbers from 1 up, without thousands separators, such as `256` or `16,16`.
several-launches = A sequence of launches is not supported. Keep one `// launch:` line.
arg-missing = The parameter `{ $name }` has no value. Add one, such as `--arg { $name }={ $example }`.
arg-unknown = `{ $kernel }` has no parameter `{ $name }`. Its parameters are: { $known }.
arg-buffer = `{ $name }` is a pointer, and `{ $text }` is not a buffer. Write a list such as `[1,2,3]`, or `zeros`, `ones`, `iota` or `noise` with a count, such as `iota:1024`.
arg-number = `{ $name }` takes values of type `{ $ty }`, and `{ $text }` is not one. Write a number that the type can hold.
dump-unknown = `--dump { $name }` names no buffer. Use the name of a pointer parameter.
no-kernel = There is no kernel here. Write a function that starts with `__global__ void`.
unknown-kernel = There is no kernel `{ $name }`. The file has: { $known }.
several-kernels = The file has several kernels: { $known }. Choose one with `--kernel`.

## Findings

finding-who = Thread { $thread } of workgroup { $workgroup }
finding-outside = { $who } reaches element { $index } of `{ $name }`, which has { $count } elements. Check the index before you use it.
finding-misaligned = { $who } reaches byte { $offset } of `{ $name }`, which is not a multiple of the { $bytes } bytes accessed. Align the pointer.
finding-no-buffer = { $who } uses a pointer that leads to no buffer. Check that it is set, and that its index is in range.

## The preprocessor

unclosed-comment = This comment never ends. Close it with `*/`.
unclosed-conditional = This conditional never ends. Add `#endif`.
unopened-conditional = `#{ $name }` has no `#if` before it. Add one, or remove this line.
error-directive = The file stops itself with `#error { $text }`. Meet its condition, or remove the line.
unknown-directive = `#{ $name }` is not a directive. Check its spelling, or remove the line.
expected-macro-name = A macro's name is missing. Write it after the directive.

## Syntax

unclosed-bracket = This `{ $bracket }` is never closed. Add its partner.
unopened-brace = This brace closes nothing. Remove it, or add the opening one.
missing-token = A `{ $text }` is missing after this. Add it.
stray-character = `{ $text }` is not a character of C. If it came from a document or an input method, retype it in plain ASCII.
expected = Expected { $wanted } here, and found `{ $found }`. Check what comes just before.
expected-at-end = The text ends where { $wanted } should follow. Finish it.
thing-token = `{ $text }`
thing-loop = a loop
thing-operator = an operator
thing-name = a name
thing-type = a type
thing-expression = an expression
invalid-type = These words do not make a type. Use one such as `int`, `unsigned` or `float`.
invalid-number = `{ $text }` is not a number that C can hold. Write one such as `42`, `0x2a` or `1.5f`.

## Names and types

unknown-name = `{ $name }` is not declared. Declare it before this line.
misspelt-name = `{ $name }` is not declared. Did you mean `{ $other }`?
unknown-type = `{ $name }` is not a known type. Use one such as `int`, `unsigned` or `float`.
redeclared = `{ $name }` is declared twice. Rename one of them.
not-constant = This must be a constant integer. Use a number, a `#define` or a `const`.
needs-axis = `{ $name }` has three parts. Write `{ $name }.x`, `.y` or `.z`.
not-a-function = `{ $name }` is not a function. Remove the brackets, or check the name.
not-a-pointer = This is a `{ $ty }`, not a pointer or an array. Use it directly, or declare it with `*`.
index-type = An index must be an integer, and this is a `{ $ty }`. Cast it with `(int)`.
no-address = This value has no address. Put it in a variable first.
assign-array = An array cannot be assigned as a whole. Assign its elements.
assign-const = This is `const`, so it cannot change. Remove `const` from its declaration.
assign-value = This is a value, not a variable, so it cannot change. To compare, write `==`.
misplaced-auto = `auto` needs a value to take its type from. Give it one, or name the type.
misplaced-reference = A reference must be bound where it is declared. Give it a variable, or use a pointer.
array-length = An array needs a constant length of at least 1. Write it between the brackets.
array-initializer = An array takes its values as a list. Put them in braces.
too-many-initializers = There are more values here than a `{ $ty }` holds. Remove some, or make it longer.
void-value = `void` has no value. Use a type such as `int` or `float`.
shared-initializer = `__shared__` memory cannot have a starting value. Let the threads store one, then call `__syncthreads()`.
unary-operand = This operator cannot take a `{ $ty }`. Give it a number.
integer-operator = `{ $op }` takes integers, not `{ $ty }`. Cast with `(int)`, or use `fmodf` for a remainder.
binary-operands = `{ $op }` cannot join a `{ $left }` and a `{ $right }`. Check for a missing index or `*`.
cannot-convert = A `{ $from }` does not convert to `{ $to }`. Make the types agree, or check for a missing index, `*` or `&`.

## Functions and statements

argument-count = `{ $name }` takes { $expected ->
    [one] 1 argument
    *[other] { $expected } arguments
    }, and this call has { $found }. Make them agree.
default-argument = This parameter follows one with a default value. Give it a default too.
no-best-overload = No one version of `{ $name }` fits these arguments best. Cast them to the types that you mean.
recursion = Recursion is not supported: `{ $name }` calls itself. Rewrite it as a loop.
outside-loop = `{ $keyword }` works only inside a loop. To end the thread, write `return`.
return-needs-value = This function returns a `{ $ty }`. Write one after `return`.
return-has-value = A `void` function returns nothing. Store the result through a pointer.
kernel-result = A kernel must return `void`. Store its results through a pointer parameter.
kernel-parameter = A kernel's parameter must be a number or a pointer to numbers. Flatten it into one of those.
host-function = This function runs on the CPU, so a kernel cannot call it. Mark it `__device__`.
host-variable = `{ $name }` lives on the CPU, so a kernel cannot use it. Make it `const`, or pass it as a parameter.

## What the language lacks

unsupported = `{ $construct }` is not supported. { $advice }
advice-struct = Use a separate variable or array for each field.
advice-template = Write the function for one type, with `#define` for its constants.
advice-switch = Use `if` and `else if`.
advice-enum = Use `const int` values.
advice-narrow-type = Use `int`, `unsigned` or `float`.
advice-vector-type = Use a small array, or a variable for each part.
advice-cross-lane = Pass values between threads through a `__shared__` array and `__syncthreads()`.
advice-print = Store the value in a buffer, or watch it in the Lanes view.
advice-global-variable = Pass the data as a parameter of the kernel.
advice-synchronisation = Give each thread an element of its own, and combine them after `__syncthreads()`.
advice-plain-c = Rewrite it with plain C: numbers, arrays, pointers, `if` and loops.
advice-launch = A kernel cannot start another. Call a `__device__` function instead.
advice-extern-shared = Give the array a constant length, and remove `extern`.
string = Strings are not supported in a kernel. Use numbers.
range-for = A range `for` is not supported. Loop over an index.
function-pointer = Function pointers are not supported. Call the function by name.
lambda = Lambdas are not supported. Write a `__device__` function.
local-reinterpreted = Reading `{ $name }` through a pointer of another type is not supported. Use `__float_as_int` or `__int_as_float`.
pointer-in-memory = Keeping a pointer in memory is not supported. Keep an index instead.
mixed-pointer = A pointer that may lead to more than one local or `__shared__` array is not supported. Use one array, with an index that chooses the part.
