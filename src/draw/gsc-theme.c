#include "draw/gsc-theme.h"

#define RGB(hex)                                                                                   \
    {                                                                                              \
        ((hex) >> 16) / 255.0, (((hex) >> 8) & 0xff) / 255.0, ((hex)&0xff) / 255.0                 \
    }

/* Every colour but the fills is used for text, so it has a contrast of 4.5 or more with the paper.
 */
static const GscTheme light_theme = {
    .paper = RGB(0xffffff),
    .ink = RGB(0x1f2328),
    .dim = RGB(0x5e6670),
    .faint = RGB(0xd5d9de),
    .wrong = RGB(0xc01c28),
    .right = RGB(0x1a7f4b),
    .doubt = RGB(0x9a5b00),
    .accent = RGB(0x1c6bd0),
    .highlight = RGB(0xfbe49a),
    .smallest_text = 9,
    .groups = {RGB(0x0b6bad), RGB(0x966400), RGB(0x007a6a), RGB(0x8a4bb8), RGB(0x5a6b00),
               RGB(0x4f5d9e)},
};

static const GscTheme dark_theme = {
    .paper = RGB(0x363636),
    .ink = RGB(0xf2f2f2),
    .dim = RGB(0xb0b5bb),
    .faint = RGB(0x55585c),
    .wrong = RGB(0xff8578),
    .right = RGB(0x6fdc9c),
    .doubt = RGB(0xf5c451),
    .accent = RGB(0x80b5f5),
    .highlight = RGB(0x7a6220),
    .smallest_text = 9,
    .groups = {RGB(0x6fb9f0), RGB(0xe8b64f), RGB(0x55d1bd), RGB(0xcb9df0), RGB(0xb7cc5e),
               RGB(0xa3b0f0)},
};

const GscTheme *gsc_theme_get(gboolean dark)
{
    return dark ? &dark_theme : &light_theme;
}

GscColour gsc_theme_get_group_colour(const GscTheme *self, guint64 group)
{
    return self->groups[group % G_N_ELEMENTS(self->groups)];
}

GscColour gsc_theme_tint(const GscTheme *self, GscColour colour, double amount)
{
    GscColour paper = self->paper;
    return (GscColour){paper.red + (colour.red - paper.red) * amount,
                       paper.green + (colour.green - paper.green) * amount,
                       paper.blue + (colour.blue - paper.blue) * amount};
}
