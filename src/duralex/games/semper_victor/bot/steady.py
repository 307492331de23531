from ..rules.markers import NoMarkers


class SteadyPlay(NoMarkers):
    pass
