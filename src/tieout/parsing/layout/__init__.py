"""From HTML or typewritten text to paragraphs and headings, with the pagination undone."""
