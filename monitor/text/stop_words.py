"""Function words. Words that are merely common are left to the stream's own frequencies."""

_ENGLISH = """
a about above after again against all also am amid an and any are aren't as at be because been before being
below between both but by can can't could did didn't do does doesn't doing don't down during each few for from
further had has have having he her here hers herself him himself his how i if in into is isn't it its itself
just may me might more most much must my no nor not now of off on once only or other our ours out over own
said same say says she should so some such than that the their theirs them then there these they this those
through to too under until up upon very via vs was wasn't we were what when where whether which while who whom
whose why will with within without won't would yet you your
"""
_CHINESE = """
的 了 是 在 和 与 及 或 也 就 都 而 但 又 还 被 把 将 对 从 向 于 以 为 之 其 这 那 有 个 等 着 著 吗 呢 吧 啊
我 你 他 她 它 我们 你们 他们 她们 这个 那个 这些 那些 一个 什么 怎么 因为 所以 但是 如果 虽然 以及 或者 而且
已经 可以 没有 不是 就是 还是 对于 关于 其中 表示
"""
STOP_WORDS = frozenset((_ENGLISH + _CHINESE).split())
