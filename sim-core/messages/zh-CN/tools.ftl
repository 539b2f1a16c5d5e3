## Custom machines

machine-syntax = 机器文件第 { $line } 行不是有效的 TOML：{ $why }。请每行写一个 `字段 = 数字`。
machine-no-base = 自定义机器要以内置机器为基础。请加上一行，例如 `based_on = "rdna3"`。
machine-field = { $machine } 没有 `{ $field }` 这个字段。你想写的是 `{ $other }` 吗？
machine-value = `{ $field }` 不能是 `{ $text }`。请写不带单位和分隔符的整数；列表则写在方括号里。
machine-range = `{ $field }` 必须在 { $least } 到 { $most } 之间。
machine-power = `{ $field }` 必须是 2 的幂。
machine-order = `{ $field }` 必须从小到大排列。
machine-cache = `{ $field }` 不能小于该缓存的 `line` 乘以 `ways`；设为 0 则去掉这一级。

## The occupancy calculator

too-many-agprs = { $agprs } 个 AGPR 超过了这台机器的上限 { $limit }。只有 CDNA 2 到 4 才有 AGPR。
limiter-slots = 槽位
limiter-vgprs = 寄存器
limiter-sgprs = SGPR
limiter-lds = LDS（共享内存）
limiter-barriers = 屏障
limiter-workgroups = 工作组数上限
work-count = { $count }
work-with-agprs = { $vgprs } 按 { $alignment } 对齐，再加 { $agprs } 个 AGPR
work-slots = { $threads } 个线程 ÷ { $size } → 每个工作组 { $waves } 个 wave。{ $slots } 个槽位 × { $simds } 个 SIMD ÷ { $waves }，向下取整。
work-registers = { $used } → 按粒度 { $granule } 取整为 { $each }。{ $all } ÷ { $each } → 每个 SIMD { $fitting } 个 wave。{ $fitting } × { $simds } 个 SIMD ÷ 每个工作组 { $waves } 个 wave，向下取整。
work-workgroup-registers = { $waves } 个 wave 按 { $counted } 个计。{ $counted } × { $size } 个线程 × { $vgprs } → 按粒度取整后每个工作组 { $each } 个。{ $all } ÷ { $each }，向下取整。
work-lds = { $bytes } 字节 + 保留的 { $reserved } 字节 → 按粒度 { $granule } 取整为 { $each }。{ $all } ÷ { $each }，向下取整。
work-barriers = 多于一个 wave 的工作组各占一个屏障。
work-workgroups = 无论工作组多小，机器最多只能容纳这么多。
cut = 把{ $cuts }，就能放下 { $workgroups } 个工作组。
cut-agprs = {" "}AGPR 减少 { $by } 个，降到 { $to }
needs-opt-in = 共享内存超过 { $count } 字节时必须动态分配，并且要显式开启。
report-stand-in = 报告针对的是 { $target }，这里的答案针对你选的 { $card }。
report-wave = 报告没有给出 wave 大小。这里按 wave{ $size } 计算；如果不是，请改选。
report-overrides = 这里用的是报告里的值，而不是 --{ $flag } 的值。
cut-both = { $first }，并把{ $second }
cut-vgprs = 寄存器减少 { $by } 个，降到 { $to }
cut-sgprs = {" "}SGPR 减少 { $by } 个，降到 { $to }
cut-lds = {" "}LDS 减少 { $by } 字节，降到 { $to }
cut-full = 所有槽位都已占满，再省也没有收益。
cut-none = 只减少寄存器或 LDS 无法再多放一个工作组。请试试别的工作组大小。
waste-lanes = 每个工作组的最后一个 wave 空着 { $count } 条通道。
waste-vgprs = 取整让每个线程多占 { $count } 个寄存器，用上它们不必付出代价。
waste-lds = 取整和保留让每个工作组多占 { $count } 字节 LDS。
differs = 编译器给出每个 SIMD { $theirs } 个 wave，我们算出的是 { $ours } 个。{ $why }
differs-dynamic = 编译器不知道启动时才指定的 LDS。
differs-whole = 它给出的是寄存器允许的数量，但工作组只能整个进入，还各自需要 LDS。
differs-block = 换一个工作组大小就能得到它的数字：它并不知道你启动时用多大。
differs-unknown = 任何工作组大小都得不到它的数字。请检查机器、wave 大小和模式；有的编译器还会忽略 LDS 的粒度。
report-padded = 报告声明了 { $declared } 个寄存器，实际只用 { $used } 个。限制因素在别处时编译器会虚报，所以这里按 { $used } 个计算。
report-dynamic = 这份报告不包含启动时追加的 LDS。如果有，请填上。
no-report = 这段文本里没有报告。支持的格式：{ $formats }。

## Comparing two runs

why-with = { $fact }（{ $causes }）
why-both = { $first }；{ $second }
why-work = 所有小分队干活的周期总数：{ $a } → { $b }
why-instructions = 指令数 { $a } → { $b }
why-wave-size = wave 大小 { $a } → { $b }
why-lanes = 每支小分队的工人数 { $a } → { $b }
why-lane-use = 通道利用率 { $a } → { $b }
why-busy = 空闲时间：小分队忙碌率 { $a } → { $b }
why-occupancy = 每个 SIMD 的 wave 数 { $a } → { $b }
why-dram = DRAM 字节数 { $a } → { $b }
why-conflicts = LDS 多跑的趟数 { $a } → { $b }
why-simds = 参与施工的小分队：{ $a } → { $b }
why-clock = 时钟频率：{ $a } → { $b } MHz

## Sweeps

limit-sweep = 扫描超过了 { $limit } 个点的上限。请少列一些取值。
sweep-value = `{ $text }` 不能作为扫描的取值。请写整数，例如 `1, 2, 32K, 4M`。
sweep-template = 请在 `{ $text }` 里用 `{ "{}" }`、`{ "{*4}" }` 或 `{ "{/4}" }` 标出取值的位置。
