## Narration. [[concept|words]] gives the words the colour of a concept in the picture.

say-job = [[job|job w{ $wave }]]
place-warehouse = the [[warehouse|warehouse]] ({ $vendor ->
    [Nvidia] shared memory
   *[Amd] LDS
    })
place-shelf = the [[shelf|shelf]] (scalar cache)
place-shed = the [[shed|shed]] ({ $name })
place-depot = the [[depot|depot]] ({ $name })
place-city-depot = the [[city-depot|city depot]] ({ $name })
place-far-depot = the [[far-depot|far depot]] ({ $name })
place-port = the [[port|port]] ({ $name })
place-quarry = the [[quarry|quarry]] (DRAM)
work-integer = dig (integer arithmetic)
work-compare = lay steel (compare, copy or convert)
work-float = pour (floating-point arithmetic)
say-all-done = { $contracts ->
    [one] The [[contract|contract]] is finished.
   *[other] All { $contracts } [[contract|contracts]] are finished.
    }
say-gone = The squad has finished { $job }. Jobs still on site: { $running }.
say-queued = [[contract|Contract { $contract }]], with { $job }, waits at the gate until there is room for all of its jobs. Contracts ahead of it: { $ahead }.
say-arrives = [[contract|Contract { $contract }]] comes in. Its { $job } goes on [[squad|squad { $squad }]]'s board with { $spots ->
    [one] 1 work spot
   *[other] { $spots } work spots
    }, and takes a [[toolbox|toolbox]] of { $tools } registers a spot.
say-takes-other = The [[squad|squad]] turns to [[job|job w{ $wave }]], which hides the wait.
say-waits-turn = Line { $line }: { $job } is [[ready|ready]] and waits its turn, while the [[squad|squad]] works on [[job|job w{ $wave }]].
say-needs-result = Line { $line }: { $job } needs a result that is a few cycles away, so the [[squad|squad]] works on [[job|job w{ $wave }]].
say-waits-shared = Back on the board, { $job } [[delivery|waits for a delivery]] that an earlier truck is still bringing to { $place }. Cycles to go: { $left }. { $then }
say-idle-alone = The [[squad|squad]] has no other job, so it stands idle.
say-idle = None of the [[squad|squad]]'s { $jobs } jobs can go on, so it stands idle.
say-at-barrier = Back on the board, { $job } waits at the [[meeting-point|meeting point]] for the rest of its contract: { $here } of { $all } there so far. { $then }
say-barrier-opens = The whole contract has reached the [[meeting-point|meeting point]], so { $job } may go on.
say-waits-load = Back on the board, { $job } [[delivery|waits for a delivery]] from { $place }, due in { $left ->
    [one] 1 cycle
    *[other] { $left } cycles
    }. { $then }
say-waits-store = Back on the board, { $job } [[delivery|waits]] for its results to reach { $place }, due in { $left ->
    [one] 1 cycle
    *[other] { $left } cycles
    }. { $then }
say-split = Line { $line }: the branch splits { $job }. { $stay } of its spots { $stay ->
    [one] takes
   *[other] take
    } this side, and the other { $sit } [[masked|{ $sit ->
    [one] sits
   *[other] sit
    } out]].
say-split-all = Line { $line }: every active spot of { $job } takes this side of the branch, so nobody sits down.
say-split-none = Line { $line }: no spot of { $job } takes this side of the branch.
say-swap = Line { $line }: { $job } turns to the other side of the branch. The { $stand } who sat out { $stand ->
    [one] gets
   *[other] get
    } up, and { $sit } [[masked|{ $sit ->
    [one] sits
   *[other] sit
    } down]].
say-swap-all = Line { $line }: { $job } turns to the other side of the branch, and those who sat out get up.
say-swap-none = Line { $line }: no spot of { $job } needs the other side of the branch.
say-leave = Line { $line }: { $sit } of { $job }'s spots { $sit ->
    [one] is done here and [[masked|sits out]]
   *[other] are done here and [[masked|sit out]]
    }, which leaves { $stay } at work.
say-leave-none = Line { $line }: no spot of { $job } leaves here.
say-leave-all = Line { $line }: the last active spots of { $job } are done here.
say-rejoin = Line { $line }: the paths of { $job } meet again. With { $back } back up, { $all } { $all ->
    [one] spot is
   *[other] spots are
    } active.
say-rejoin-none = Line { $line }: the branch is over for { $job }, and nobody had to sit it out.
say-repeat = Line { $line }: the [[foreman|foreman]] sends { $job } round the loop again.
say-skip = Line { $line }: nobody in { $job } has work in this part, so the [[foreman|foreman]] skips it.
say-no-skip = Line { $line }: some spots of { $job } have work in this part, so the [[foreman|foreman]] cannot skip it.
say-branch = Line { $line }: all of { $job } goes the same way, so the [[foreman|foreman]] decides once and nobody sits down.
say-delivered = Line { $line }: the trip to { $place } is over, and { $job } goes on after { $waited ->
    [one] 1 cycle
   *[other] { $waited } cycles
    } of waiting.
say-already-here = Line { $line }: the [[delivery|delivery]] that { $job } needs is already here, so it does not wait.
say-reaches-barrier = Line { $line }: { $job } reaches the [[meeting-point|meeting point]] before the rest of its contract.
say-last-at-barrier = Line { $line }: with { $job }, the whole contract is at the [[meeting-point|meeting point]], and all may go on.
say-ends = Line { $line }: { $job } is finished. It leaves the board and hands back its [[toolbox|toolbox]].
say-print = Line { $line }: { $job } prints.
say-across = Line { $line }: the [[worker|workers]] of { $job } pass values straight to one another, with no trip to the [[warehouse|warehouse]].
say-load = Line { $line }: { $job } orders { $pieces ->
    [one] 1 cache line
    *[other] { $pieces } cache lines
    }. A [[truck|truck]] leaves for { $place }, and will be back in { $cycles } cycles. { $remark }
say-load-shared = Line { $line }: { $job } orders data that an earlier [[truck|truck]] is already bringing to { $place }. It will be here in { $cycles } cycles.
say-scalar-load = Line { $line }: all of { $job } needs the same value, so the [[foreman|foreman]] orders it once, from { $place }. It takes { $cycles } cycles.
say-store = Line { $line }: { $job } loads its results on a [[truck|truck]] to { $place }. { $remark }
say-lds-load = Line { $line }: { $job } fetches from { $place }, inside the fence. It takes { $cycles } cycles. { $remark }
say-lds-store = Line { $line }: { $job } leaves values in { $place } for its contract to share. { $remark }
say-scalar = Line { $line }: this step of { $job } is the same for everyone, so the [[foreman|foreman]] works it out once.
say-work-all = Line { $line }: on { $job }, all { $size } [[worker|workers]] { $work } together.
say-work-some = Line { $line }: on { $job }, the [[worker|workers]] { $work } at { $active } of { $size } spots, and { $idle } [[masked|{ $idle ->
    [one] sits
   *[other] sit
    } out]].
say-work-passes = Line { $line }: on { $job }, the [[worker|workers]] { $work } at { $active } of { $size } spots, in { $passes } passes.
say-work-one-pass = Line { $line }: on { $job }, the [[worker|workers]] { $work } at { $active } of { $size } spots. One half is empty, so they skip its pass.

## Narration of those mechanisms

place-peer = a [[consortium|partner's]] [[warehouse|warehouse]]
say-bundle = Line { $line }: the compiler has filled { $ops } of the { $slots } [[hand|hands]] that each [[worker|worker]] has for { $job }. { $ops ->
    [one] Nothing nearby was both independent of it and fit for another hand.
    *[other] They all work at once.
    }
say-pair = Line { $line }: two steps of { $job } are independent, so each [[worker|worker]] does both at once, one with each [[hand|hand]].
say-packed = Line { $line }: { $job } needs the same step on two values, so each [[worker|worker]] does it with both [[hand|hands]] at once.
say-single-pass = Line { $line }: on { $job }, the [[worker|workers]] { $work } at two spots each, one with each [[hand|hand]], so the wave of 64 takes a single pass.
say-matrix = Line { $line }: { $job } feeds { $m } × { $k } and { $k } × { $n } numbers to the [[press|press]], which does all { $products } multiply-adds in { $cycles } cycles. The [[worker|workers]] are free meanwhile.
say-matrix-on-alus = Line { $line }: { $job } feeds { $m } × { $k } and { $k } × { $n } numbers to the [[press|press]], which does all { $products } multiply-adds in { $cycles } cycles. It takes all the [[worker|workers]] to run it.
say-resize = Line { $line }: { $job } changes its [[toolbox|toolbox]] for one of { $held } registers a spot.
say-asks-rack = Line { $line }: { $job } asks for a [[toolbox|toolbox]] of { $wanted } registers a spot, but the rack has too few free.
say-rack-full = Back on the board, { $job } [[needs-tools|waits for tools]]: it holds { $held } registers a spot, and needs { $wanted }. { $then }
say-rack-frees = Another job has handed tools back, so { $job } gets its [[toolbox|toolbox]] of { $held } registers a spot.
say-high-bits = Line { $line }: the next step of { $job } uses another drawer of its [[toolbox|toolbox]], so the [[foreman|foreman]] spends a turn to say which.
say-paperwork = Line { $line }: the [[foreman|foreman]] fills in an order form for { $job }.
say-async = Line { $line }: { $job } sends a [[direct-truck|truck]] to { $place } that will unload straight into the [[warehouse|warehouse]] in { $cycles } cycles. It needs no [[toolbox|tools]], and the job goes on.
say-tensor = Line { $line }: with one order, { $job } has [[direct-truck|trucks]] bring a whole tile from { $place } into the [[warehouse|warehouse]]. The last arrives in { $cycles } cycles.
say-prefetch = Line { $line }: { $job } sends a [[scout|scout]] ahead to { $place }, to stock the caches. Nobody waits for it.
say-multicast = Line { $line }: { $job } is the first of its [[consortium|consortium]] to order this. One [[truck|truck]] goes to { $place } for all, and is back in { $cycles } cycles.
say-multicast-joins = Line { $line }: a [[consortium|partner]] has already ordered what { $job } needs, so no second [[truck|truck]] sets out. Its share comes in { $cycles } cycles.
say-monitor = Line { $line }: { $job } reads a line at { $place }, and asks to be woken when it changes.
say-sleeps = Line { $line }: { $job } goes to [[asleep|sleep]] until its line changes.
say-stays-awake = Line { $line }: the line that { $job } watches has already changed, so it does not sleep.
say-asleep = Back on the board, { $job } is [[asleep|asleep]], and issues nothing. { $then }
say-wakes = Its line has changed, or its time is up, so { $job } wakes and looks again.
say-line-store = Line { $line }: { $job } sends [[sealed|sealed crates]] of 128 bytes to { $place }. Each arrives whole.
say-line-load = Line { $line }: { $job } fetches [[sealed|sealed crates]] of 128 bytes from { $place }. Each is read at one moment.
say-cluster-arrive = Line { $line }: { $job } tells its [[consortium|consortium]] that it has got this far, and goes on.
say-cluster-wait = Line { $line }: { $job } may go on only when its whole [[consortium|consortium]] has got this far.
say-at-cluster = Back on the board, { $job } waits for its [[consortium|consortium]]: { $here } of { $all } jobs have reported. { $then }
say-cluster-opens = The whole [[consortium|consortium]] has reported, and the word is on its way to { $job }. Cycles to go: { $left }.
