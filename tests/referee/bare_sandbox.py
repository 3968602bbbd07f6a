class BareSandbox:
    """Its own launcher, which measures nothing. A subclass has `start` and `stop`."""

    def usage(self):
        return None

    paging = resume = usage

    def exit_cause(self, wait=0):
        return None
