"""Screens of many sizes, and names that strain them."""

LONG = ("Nonna Maria Grazia", "Nonna Maria Teresa", "Alessandro", "Alessandra", "علي", "李明 👵")

# Width and height in CSS pixels, which page zoom shrinks, and the browser's font size.
SIZES = {
    "usual": (360, 640, 16),
    "small iPhone": (375, 548, 16),
    "narrow": (320, 568, 16),
    "text 150%": (360, 640, 24),
    "text 200%": (360, 640, 32),
    "zoom 150%": (240, 427, 16),
    "zoom 200%": (180, 320, 16),
    "on its side": (640, 360, 16),
    "on its side, text 200%": (844, 390, 32),
    "split screen": (360, 300, 16),
    "tall": (390, 760, 16),
    "tablet": (768, 1024, 16),
    "TV": (1280, 720, 16),
}


def sized(new_phone, size, **options):
    width, height, font = SIZES[size]
    phone = new_phone(
        viewport={"width": width, "height": height}, reduced_motion="reduce", **options
    )
    phone.session = phone.page.context.new_cdp_session(phone.page)
    set_font(phone, font)
    return phone


def set_font(phone, size):
    phone.session.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
