## Challenges

limit-choices = 所有问题的选项加起来超过了 { $limit } 个的上限。
challenge-unreadable = 无法读取挑战文件的第 { $line } 行：{ $why }
challenge-free = `free` 里不能写 `{ $flag }`。可用的有：{ $known }。
challenge-kind = 挑战要么给出 `results` 和 `unseen`，要么给出 `questions`，且每个问题至少有两个选项。
challenge-starter = 挑战自带的内核无法运行。{ $why }
challenge-unseen = `unseen` 里有 `{ $name }`：起始代码的启动行必须有同名的 `--arg`，范围要先写下限。
challenge-metric = 运行结果的 JSON 里没有名为 `{ $metric }` 的数。
challenge-metric-misspelt = 运行结果的 JSON 里没有名为 `{ $metric }` 的数。最接近的是 `{ $other }`。
challenge-result = `results` 里有 `{ $name }`，但起始代码里没有这个缓冲区。
challenge-estimate = 挑战的启动行带有 `--estimate`，这样就没有结果可供比较。请去掉它，并改用较小的网格。
challenge-empty-passes = 空内核也能通过结果检查，因为还没运行，`{ $results }` 就已经是对的。请老师补上会写入它的 `reference`，或者修改 `results`、`unseen` 或 `tolerance`。
challenge-unknown = 没有名为 `{ $name }` 的文件，也没有这个编号或名称的课程。
challenge-no-answers = `{ $path }` 里没有可以批改的文件。
check-does-not-run = 无法运行。{ $why }
check-launches = 请保留起始代码的 `// launch:` 行，一共应有 { $count } 行。
check-flag-missing = 启动行必须保留 `{ $flag }`。
check-flag-added = 启动行不能添加 `{ $flag }`。
check-buffer = `{ $name }` 的类型和大小不能改。
check-buffer-type = `{ $name }` 的类型（`{ $ty }`）和大小不能改。想按别的类型读取，请在内核里转换指针。
check-crashed = 模拟器在这个文件上出了故障，没能给出成绩。请自行查看。
check-wrong = 换成没见过的输入后，`{ $name }[{ $index }]` 是 { $found }，应当是 { $wanted }。共有 { $count } 个值不对。
check-right = 换成没见过的输入，结果也正确。
check-finding = 第 { $line } 行有错误。{ $why }
check-clean = 没有数据竞争或其他错误。
check-target-met = { $target }：已达到，实际为 { $value }。
check-target-missed = { $target }：未达到，实际为 { $value }。
check-target-absent = { $target }：未达到，这次运行没有这项数据。
check-no-reply = 第 { $number } 题还没有作答。
check-reply-right = 第 { $number } 题：{ $reply }，正确。
check-reply-wrong = 第 { $number } 题：不是 { $reply }。
target = { $metric } { $relation } { $bound }
metric = { $key ->
    [cycles] 周期数
    [seconds] 秒数
    [wave_instructions] wave 指令数
    [waves] 启动的 wave 数
    [workgroups] 工作组数
    [vgprs] 每线程寄存器数
    [spilled_vgprs] 溢出的寄存器数
    [scratch_bytes] scratch 内存字节数
    [lds_bytes] LDS 字节数
    [lane_utilization] 通道利用率
    [simd_busy] 小分队忙碌的时间
    [occupancy-waves_per_simd] 每个 SIMD 的 wave 数
    [lds-extra_passes] LDS bank 的额外趟数
    [lds-accesses] LDS 访问次数
    [memory-dram_bytes] DRAM 读写字节数
    [memory-bytes_moved] 搬运的字节数
    [vliw-slot_utilization] 槽位填充率
    [copied_bytes] 直接复制到 LDS 的字节数
    *[other] `{ $path }`
    }
limit-dump = 要返回的缓冲区总共超过了 { $limit } 个数的上限。请在 `--dump` 里少列几个，或换用更小的缓冲区。
limit-unrolled = 这个循环展开后会超过 { $limit } 个运算的上限，因此没有展开。请给 `#pragma unroll` 指定一个较小的次数。
