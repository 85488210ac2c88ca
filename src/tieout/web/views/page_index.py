"""The sections of a long page, gathered while it is drawn."""

import re
from dataclasses import dataclass, field


@dataclass
class PageIndex:
    titles: dict[str, str] = field(default_factory=dict)
    """By the id of the section."""

    def add(self, title: str) -> str:
        """Its id, which is made from the title so that a link outlasts the page's next version."""
        anchor = "-".join(re.findall("[a-z0-9]+", title.lower())) or "section"
        if anchor in self.titles:
            anchor += f"-{len(self.titles)}"
        self.titles[anchor] = title
        return anchor
