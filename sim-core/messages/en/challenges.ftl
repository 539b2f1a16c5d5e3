## Challenges

limit-choices = The questions have more than the limit of { $limit } choices in all.
challenge-unreadable = The challenge cannot be read, at its line { $line }: { $why }
challenge-free = `free` cannot have `{ $flag }`. It takes: { $known }.
challenge-kind = A challenge needs either `results` and `unseen`, or `questions` that each have two choices or more.
challenge-starter = The challenge's own kernel does not run. { $why }
challenge-unseen = `unseen` has `{ $name }`. The starter's launch needs an `--arg` of that name, and the range needs its lower end first.
challenge-metric = A run's JSON has no number `{ $metric }`.
challenge-unknown = There is no file `{ $name }`, and no lesson of that number or name.
challenge-no-answers = `{ $path }` holds no file to mark.
check-does-not-run = It does not run. { $why }
check-launches = Keep the starter's `// launch:` lines, of which there must be { $count }.
check-flag-missing = The launch must keep `{ $flag }`.
check-flag-added = The launch may not add `{ $flag }`.
check-buffer = `{ $name }` must keep its type and its size.
check-wrong = On unseen inputs, `{ $name }[{ $index }]` is { $found } and should be { $wanted }. Wrong values: { $count }.
check-right = The results are right on unseen inputs.
check-finding = There is a fault on line { $line }. { $why }
check-clean = There is no race or other fault.
check-target-met = { $target }: met, with { $value }.
check-target-missed = { $target }: missed, with { $value }.
check-no-reply = Question { $number } has no answer yet.
check-reply-right = Question { $number }: { $reply } is right.
check-reply-wrong = Question { $number }: it is not { $reply }.
target = { $metric } { $relation } { $bound }
metric = { $key ->
    [cycles] Cycles
    [seconds] Seconds
    [wave_instructions] Wave instructions
    [waves] Waves launched
    [workgroups] Workgroups
    [vgprs] Registers a thread
    [spilled_vgprs] Spilled registers
    [scratch_bytes] Bytes of scratch memory
    [lds_bytes] Bytes of LDS
    [lane_utilization] Lane use
    [simd_busy] Time that the squads are busy
    [occupancy-waves_per_simd] Waves on a SIMD
    [lds-extra_passes] Extra passes at the LDS banks
    [lds-accesses] LDS accesses
    [memory-dram_bytes] Bytes to and from DRAM
    [memory-bytes_moved] Bytes moved
    [vliw-slot_utilization] Slots filled
    [copied_bytes] Bytes copied straight to LDS
    *[other] `{ $path }`
    }
limit-dump = The buffers to return pass the limit of { $limit } numbers in all. Name fewer or smaller ones in `--dump`.
limit-unrolled = Unrolled, this loop would pass the limit of { $limit } operations, so it stays a loop. Give `#pragma unroll` a smaller count.
