"""A test format for a folder whose tests all need one feature.

`config.unsupported` would skip them without naming it. lit pickles the format, so the class
cannot be in a configuration file.
"""

import lit.formats
from lit.LitConfig import LitConfig
from lit.Test import Result, Test


class ShTestRequiring(lit.formats.ShTest):
    def __init__(self, feature: str) -> None:
        super().__init__()
        self.feature = feature

    def execute(self, test: Test, lit_config: LitConfig) -> Result:
        test.requires.append(self.feature)
        return super().execute(test, lit_config)
