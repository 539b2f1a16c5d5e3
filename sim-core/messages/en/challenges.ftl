## Challenges

limit-choices = The questions have more than the limit of { $limit } choices in all.
challenge-unreadable = The challenge cannot be read, at its line { $line }: { $why }
challenge-free = `free` cannot have `{ $flag }`. It takes: { $known }.
challenge-kind = A challenge needs either `results` and `unseen`, or `questions` that each have two choices or more.
challenge-starter = The challenge's own kernel does not run. { $why }
challenge-unseen = `unseen` has `{ $name }`. The starter's launch needs an `--arg` of that name, and the range needs its lower end first.
challenge-metric = A run's JSON has no number `{ $metric }`.
challenge-metric-misspelt = A run's JSON has no number `{ $metric }`. The nearest is `{ $other }`.
challenge-result = `results` has `{ $name }`, but the starter has no buffer of that name.
challenge-estimate = The challenge's launch has `--estimate`, which leaves no results to compare. Take it out, and use a smaller grid.
challenge-empty-passes = An empty kernel would pass the check of the results, because `{ $results }` is right before anything runs. The teacher should add a `reference` that writes it, or change `results`, `unseen` or `tolerance`.
challenge-unknown = There is no file `{ $name }`, and no lesson of that number or name.
challenge-no-answers = `{ $path }` holds no file to mark.
check-does-not-run = It does not run. { $why }
check-launches = Keep the starter's `// launch:` lines, of which there must be { $count }.
check-flag-missing = The launch must keep `{ $flag }`.
check-flag-added = The launch may not add `{ $flag }`.
check-buffer = `{ $name }` must keep its type and its size.
check-buffer-type = `{ $name }` must keep its type, `{ $ty }`, and its size. To read it as another type, cast the pointer inside the kernel.
check-crashed = The simulator failed on this file, so it has no mark. Look at it yourself.
check-wrong = On unseen inputs, `{ $name }[{ $index }]` is { $found } and should be { $wanted }. Wrong values: { $count }.
check-right = The results are right on unseen inputs.
check-finding = There is a fault on line { $line }. { $why }
check-clean = There is no race or other fault.
check-target-met = { $target }: met, with { $value }.
check-target-missed = { $target }: missed, with { $value }.
check-target-absent = { $target }: missed, because this run has no such figure.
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
