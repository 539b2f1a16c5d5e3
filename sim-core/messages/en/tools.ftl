## Custom machines

machine-syntax = Line { $line } of the machine file is not TOML: { $why }. Write one `field = number` on each line.
machine-no-base = A custom machine starts from a built-in one. Add a line such as `based_on = "rdna3"`.
machine-field = { $machine } has no figure `{ $field }`. Did you mean `{ $other }`?
machine-value = `{ $field }` cannot be `{ $text }`. Write a whole number without units or separators, or for a list, numbers in square brackets.
machine-range = `{ $field }` must be from { $least } to { $most }.
machine-power = `{ $field }` must be a power of two.
machine-order = `{ $field }` must be in rising order.
machine-cache = `{ $field }` must be at least that cache's `line` times its `ways`, or 0 to remove it.

## The occupancy calculator

too-many-agprs = { $agprs } AGPRs pass this machine's limit of { $limit }. Only CDNA 2 to 4 have any.
limiter-slots = wave slots
limiter-vgprs = registers
limiter-sgprs = SGPRs
limiter-lds = LDS (shared memory)
limiter-barriers = barriers
limiter-workgroups = the cap on workgroups
work-count = { $count }
work-with-agprs = { $vgprs }, aligned to { $alignment }, + { $agprs } AGPRs
work-slots = { $threads } threads ÷ { $size } → { $waves } waves a workgroup. { $slots } slots × { $simds } SIMDs ÷ { $waves }, rounded down.
work-registers = { $used } → { $each } in granules of { $granule }. { $all } ÷ { $each } → { $fitting } waves a SIMD. { $fitting } × { $simds } SIMDs ÷ { $waves } waves a workgroup, rounded down.
work-workgroup-registers = { $waves } waves count as { $counted }. { $counted } × { $size } threads × { $vgprs } → { $each } a workgroup, in whole granules. { $all } ÷ { $each }, rounded down.
work-lds = { $bytes } bytes + { $reserved } reserved → { $each } in granules of { $granule }. { $all } ÷ { $each }, rounded down.
work-barriers = A workgroup of more than one wave takes one barrier.
work-workgroups = The machine tracks no more than this, however small they are.
cut = Cut { $cuts }, and { $workgroups } would fit.
cut-agprs = AGPRs by { $by }, to { $to }
needs-opt-in = More than { $count } bytes of shared memory must be dynamic, and needs an opt-in.
report-stand-in = The report is for { $target }, and this answer is for the { $card }, which you chose.
report-wave = The report does not give the wave size. This answer is for wave{ $size }; choose the other if that is yours.
report-overrides = The report's own value was used, and not that of --{ $flag }.
cut-both = { $first }, and { $second }
cut-vgprs = registers by { $by }, to { $to }
cut-sgprs = SGPRs by { $by }, to { $to }
cut-lds = LDS by { $by } bytes, to { $to }
cut-full = Every wave slot is filled, so there is nothing to gain by cutting.
cut-none = No cut of registers or LDS alone gains a workgroup. Try another workgroup size.
waste-lanes = Lanes left empty in each workgroup's last wave: { $count }.
waste-vgprs = Registers that rounding adds to each thread, and that you may use for free: { $count }.
waste-lds = Bytes of LDS that rounding and the reserve add to each workgroup: { $count }.
differs = The compiler says { $theirs } waves per SIMD, and we say { $ours }. { $why }
differs-dynamic = It cannot know of LDS that is given at launch.
differs-whole = Its figure is what the registers allow, but only whole workgroups are admitted, each with its LDS.
differs-block = Another workgroup size gives its figure: it does not know the size that you launch.
differs-unknown = No workgroup size gives its figure. Check the machine, the wave size and the mode; some compilers also ignore the LDS granule.
report-padded = The report declares { $declared } registers and uses { $used }. The compiler pads the count when something else is the limit, so we take { $used }.
report-dynamic = This report cannot know of LDS that is given at launch. If there is any, enter it.
no-report = There is no report in this text. The formats are: { $formats }.

## Comparing two runs

why-with = { $fact } ({ $causes })
why-both = { $first }; { $second }
why-work = Cycles of work, over all squads: { $a } → { $b }
why-instructions = instructions { $a } → { $b }
why-wave-size = wave size { $a } → { $b }
why-lanes = workers in a squad { $a } → { $b }
why-lane-use = lane use { $a } → { $b }
why-busy = Idle time: the squads are busy { $a } → { $b }
why-occupancy = waves per SIMD { $a } → { $b }
why-dram = DRAM bytes { $a } → { $b }
why-conflicts = extra LDS passes { $a } → { $b }
why-simds = Squads at work: { $a } → { $b }
why-clock = Clock: { $a } → { $b } MHz

## Sweeps

limit-sweep = A sweep passes the limit of { $limit } points. List fewer values.
sweep-value = `{ $text }` is not a value to sweep. Write whole numbers such as `1, 2, 32K, 4M`.
sweep-template = In `{ $text }`, mark the value's place with `{ "{}" }`, `{ "{*4}" }` or `{ "{/4}" }`.
