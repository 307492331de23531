from ..rules.sequence import SequenceOfPlay


class SteadyPlay(SequenceOfPlay):
    pass
