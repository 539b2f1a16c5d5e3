## Narration. [[concept|words]] gives the words the colour of a concept in the picture.

say-job = [[job|任务 w{ $wave }]]
place-warehouse = [[warehouse|仓库]]（{ $vendor ->
    [Nvidia] 共享内存
   *[Amd] LDS
    }）
place-shelf = [[shelf|书架]]（标量缓存）
place-shed = [[shed|工棚]]（{ $name }）
place-depot = [[depot|料场]]（{ $name }）
place-city-depot = [[city-depot|城市料场]]（{ $name }）
place-far-depot = [[far-depot|远郊料场]]（{ $name }）
place-port = [[port|港口]]（{ $name }）
place-quarry = [[quarry|采石场]]（DRAM）
work-integer = 挖土（整数运算）
work-compare = 绑钢筋（比较、复制或转换）
work-float = 浇筑（浮点运算）
say-all-done = [[contract|工程]]全部完工，共 { $contracts } 项。
say-gone = { $job } 已经完工。工地上还有 { $running } 个任务。
say-queued = { $job } 所属的[[contract|工程 { $contract }]] 在大门外排队，要等它的所有任务都有位置才能进场。前面还有 { $ahead } 项工程。
say-arrives = [[contract|工程 { $contract }]] 进场。它的{ $job } 带着 { $spots } 个点位挂上[[squad|小分队 { $squad }]] 的任务板，并领取[[toolbox|工具箱]]：每个点位 { $tools } 个寄存器。
say-takes-other = [[squad|小分队]]转去做[[job|任务 w{ $wave }]]，这段等待就没有白费。
say-waits-turn = 第 { $line } 行：{ $job } 已经[[ready|就绪]]，正等着轮到自己；[[squad|小分队]]在做[[job|任务 w{ $wave }]]。
say-needs-result = 第 { $line } 行：{ $job } 要用的结果还差几个周期，[[squad|小分队]]先做[[job|任务 w{ $wave }]]。
say-waits-shared = { $job } 回到任务板，[[delivery|等待送货]]：先前的卡车正把这批货送往{ $place }，还要 { $left } 个周期。{ $then }
say-idle-alone = [[squad|小分队]]没有别的任务，只能闲着。
say-idle = [[squad|小分队]]的 { $jobs } 个任务都无法继续，只能闲着。
say-at-barrier = { $job } 回到任务板，在[[meeting-point|集合点]]等候：同一工程的 { $all } 个任务已到 { $here } 个。{ $then }
say-barrier-opens = 整项工程都到了[[meeting-point|集合点]]，{ $job } 可以继续了。
say-waits-load = { $job } 回到任务板，[[delivery|等待送货]]：货来自{ $place }，还要 { $left } 个周期。{ $then }
say-waits-store = { $job } 回到任务板，[[delivery|等待]]结果送达{ $place }，还要 { $left } 个周期。{ $then }
say-split = 第 { $line } 行：分支把{ $job } 分开了。{ $stay } 个点位走这一边，另外 { $sit } 个点位[[masked|暂停施工]]。
say-split-all = 第 { $line } 行：{ $job } 所有活跃的点位都走这一边，没有人需要坐下。
say-split-none = 第 { $line } 行：{ $job } 没有任何点位走分支的这一边。
say-swap = 第 { $line } 行：{ $job } 转到分支的另一边。刚才暂停的 { $stand } 个点位复工，另外 { $sit } 个[[masked|暂停]]。
say-swap-all = 第 { $line } 行：{ $job } 转到分支的另一边，刚才休息的人起身。
say-swap-none = 第 { $line } 行：{ $job } 没有点位需要走分支的另一边。
say-leave = 第 { $line } 行：{ $job } 有 { $sit } 个点位在这里做完了，[[masked|坐下休息]]；其余 { $stay } 个继续。
say-leave-none = 第 { $line } 行：{ $job } 没有点位在这里退出。
say-leave-all = 第 { $line } 行：{ $job } 最后一批活跃的点位也在这里做完了。
say-rejoin = 第 { $line } 行：{ $job } 的各条路径重新汇合。{ $back } 个点位复工，现在共有 { $all } 个在施工。
say-rejoin-none = 第 { $line } 行：{ $job } 走完了分支，没有人需要起身。
say-repeat = 第 { $line } 行：[[foreman|工长]]让{ $job } 再循环一遍。
say-skip = 第 { $line } 行：{ $job } 在这一段没有人有活可干，[[foreman|工长]]直接跳过。
say-no-skip = 第 { $line } 行：{ $job } 还有点位要做这一段，[[foreman|工长]]不能跳过。
say-branch = 第 { $line } 行：{ $job } 全体走同一条路，[[foreman|工长]]决定一次就行，没有人需要坐下。
say-delivered = 第 { $line } 行：去{ $place }的这一趟跑完了，{ $job } 可以继续。它等了 { $waited } 个周期。
say-already-here = 第 { $line } 行：{ $job } 要的[[delivery|货]]已经到了，不用等。
say-reaches-barrier = 第 { $line } 行：{ $job } 比同一工程的其他任务先到[[meeting-point|集合点]]。
say-last-at-barrier = 第 { $line } 行：{ $job } 到了，整项工程在[[meeting-point|集合点]]聚齐，大家都可以继续。
say-ends = 第 { $line } 行：{ $job } 完工，从任务板上取下，并归还[[toolbox|工具箱]]。
say-print = 第 { $line } 行：{ $job } 正在打印。
say-across = 第 { $line } 行：{ $job } 的[[worker|工人]]直接互相传递数值，不必跑一趟[[warehouse|仓库]]。
say-load = 第 { $line } 行：{ $job } 订了 { $pieces } 个缓存行。[[truck|卡车]]开往{ $place }，{ $cycles } 个周期后回来。{ $remark }
say-load-shared = 第 { $line } 行：{ $job } 订的货已经有[[truck|卡车]]在往{ $place }送了，{ $cycles } 个周期后到。
say-scalar-load = 第 { $line } 行：{ $job } 全体要的是同一个值，[[foreman|工长]]只向{ $place }订一次，需要 { $cycles } 个周期。
say-store = 第 { $line } 行：{ $job } 把结果装上[[truck|卡车]]，运往{ $place }。{ $remark }
say-lds-load = 第 { $line } 行：{ $job } 从围栏内的{ $place }取货，需要 { $cycles } 个周期。{ $remark }
say-lds-store = 第 { $line } 行：{ $job } 把值存进{ $place }，供同一工程共用。{ $remark }
say-scalar = 第 { $line } 行：{ $job } 的这一步对所有人都一样，[[foreman|工长]]算一次就够了。
say-work-all = 第 { $line } 行：{ $size } 名[[worker|工人]]一起为{ $job } { $work }。
say-work-some = 第 { $line } 行：{ $size } 名[[worker|工人]]中有 { $active } 名为{ $job } { $work }，{ $idle } 名[[masked|坐着休息]]。
say-work-passes = 第 { $line } 行：[[worker|工人]]分 { $passes } 趟为{ $job } { $work }，{ $size } 个点位中有 { $active } 个在施工。
say-work-one-pass = 第 { $line } 行：[[worker|工人]]为{ $job } { $work }，{ $size } 个点位中有 { $active } 个在施工。有一半是空的，那一趟就省了。

## Narration of those mechanisms

place-peer = [[consortium|联合体伙伴]]的[[warehouse|仓库]]
say-bundle = 第 { $line } 行：每名[[worker|工人]]有 { $slots } [[hand|只手]]，编译器为{ $job } 填上了 { $ops } 只。{ $ops ->
    [1] 附近没有既与它无关、别的手又做得了的操作。
    *[other] 它们同时干活。
    }
say-pair = 第 { $line } 行：{ $job } 有两步互不依赖，每名[[worker|工人]][[hand|双手]]各做一步，同时完成。
say-packed = 第 { $line } 行：{ $job } 要对两个值做同一步，每名[[worker|工人]]用[[hand|双手]]同时完成。
say-single-pass = 第 { $line } 行：每名[[worker|工人]][[hand|双手]]各管一个点位，为{ $job } { $work }，64 宽的 wave 一遍就做完。
say-matrix = 第 { $line } 行：{ $job } 把 { $m } × { $k } 和 { $k } × { $n } 两块数送进[[press|压机]]，{ $cycles } 个周期完成全部 { $products } 次乘加。这期间[[worker|工人]]可以干别的。
say-matrix-on-alus = 第 { $line } 行：{ $job } 把 { $m } × { $k } 和 { $k } × { $n } 两块数送进[[press|压机]]，{ $cycles } 个周期完成全部 { $products } 次乘加。全体[[worker|工人]]都得来操作它。
say-resize = 第 { $line } 行：{ $job } 把[[toolbox|工具箱]]换成每个点位 { $held } 个寄存器的。
say-asks-rack = 第 { $line } 行：{ $job } 想要每个点位 { $wanted } 个寄存器的[[toolbox|工具箱]]，但工具架上空余的不够。
say-rack-full = { $job } 回到任务板[[needs-tools|等工具]]：每个点位现有 { $held } 个寄存器，需要 { $wanted } 个。{ $then }
say-rack-frees = 别的任务归还了工具，{ $job } 领到了每个点位 { $held } 个寄存器的[[toolbox|工具箱]]。
say-high-bits = 第 { $line } 行：{ $job } 的下一步要用[[toolbox|工具箱]]的另一层抽屉，[[foreman|工长]]得花一拍指明是哪一层。
say-paperwork = 第 { $line } 行：[[foreman|工长]]为{ $job } 填写订货单。
say-async = 第 { $line } 行：{ $job } 派出[[direct-truck|直送卡车]]去{ $place }，{ $cycles } 个周期后直接卸进[[warehouse|仓库]]。这不占[[toolbox|工具]]，任务照常继续。
say-tensor = 第 { $line } 行：{ $job } 只下一张订单，[[direct-truck|直送卡车]]就把整个分块从{ $place }运进[[warehouse|仓库]]，最后一车 { $cycles } 个周期后到。
say-prefetch = 第 { $line } 行：{ $job } 派[[scout|先遣车]]去{ $place }，提前给缓存备货。没有人等它。
say-multicast = 第 { $line } 行：{ $job } 是[[consortium|联合体]]里第一个订这批货的。一辆[[truck|卡车]]替大家去{ $place }，{ $cycles } 个周期后回来。
say-multicast-joins = 第 { $line } 行：{ $job } 要的货[[consortium|联合体伙伴]]已经订了，不必再派[[truck|卡车]]。它那一份 { $cycles } 个周期后到。
say-monitor = 第 { $line } 行：{ $job } 到{ $place }读一行，并要求这一行变动时叫醒它。
say-sleeps = 第 { $line } 行：{ $job } 开始[[asleep|睡眠]]，直到它监视的那一行变动。
say-stays-awake = 第 { $line } 行：{ $job } 监视的那一行已经变了，不必睡眠。
say-asleep = { $job } 在任务板上[[asleep|睡眠]]，不发射任何指令。{ $then }
say-wakes = 监视的那一行变了，或者时限已到，{ $job } 醒来再看一次。
say-line-store = 第 { $line } 行：{ $job } 把 128 字节的[[sealed|封箱]]送往{ $place }，每一箱都整箱到达。
say-line-load = 第 { $line } 行：{ $job } 从{ $place }取 128 字节的[[sealed|封箱]]，每一箱都在同一时刻读出。
say-cluster-arrive = 第 { $line } 行：{ $job } 通知[[consortium|联合体]]自己已经到了这一步，然后继续。
say-cluster-wait = 第 { $line } 行：要等整个[[consortium|联合体]]都到了这一步，{ $job } 才能继续。
say-at-cluster = { $job } 回到任务板等候[[consortium|联合体]]：{ $all } 个任务已有 { $here } 个报到。{ $then }
say-cluster-opens = 整个[[consortium|联合体]]都已报到，消息正传给{ $job }，还要 { $left } 个周期。
