#include "diagram/paint/painter.h"

#include <glib/gi18n-lib.h>

#define RGB(hex)                                                                                   \
    {                                                                                              \
        ((hex) >> 16) / 255.0, (((hex) >> 8) & 0xFF) / 255.0, ((hex)&0xFF) / 255.0, 1              \
    }

static const EtTheme light_theme = {
    .line_width = 1.25,
    .background = RGB(0xFFFFFF),
    .state = RGB(0xF4F7FB),
    .parent = RGB(0xFCFCFD),
    .note = RGB(0xFFF9DF),
    .border = RGB(0x4A5361),
    .arrow = RGB(0x3D4450),
    .text = RGB(0x171B22),
    .dim_text = RGB(0x5E6673),
    .accent = RGB(0x1C71D8),
    .active = RGB(0x13884F),
    .error = RGB(0xD01C28),
    .warning = RGB(0xB56A00),
};

static const EtTheme dark_theme = {
    .line_width = 1.25,
    .background = RGB(0x1E1E1E),
    .state = RGB(0x30353E),
    .parent = RGB(0x24262A),
    .note = RGB(0x383426),
    .border = RGB(0x9AA4B4),
    .arrow = RGB(0xB4BCC8),
    .text = RGB(0xF1F3F6),
    .dim_text = RGB(0xAAB2BF),
    .accent = RGB(0x78AEED),
    .active = RGB(0x57E389),
    .error = RGB(0xFF7B63),
    .warning = RGB(0xF8C94C),
};

static const EtTheme light_contrast_theme = {
    .line_width = 2,
    .background = RGB(0xFFFFFF),
    .state = RGB(0xFFFFFF),
    .parent = RGB(0xFFFFFF),
    .note = RGB(0xFFFCEB),
    .border = RGB(0x000000),
    .arrow = RGB(0x000000),
    .text = RGB(0x000000),
    .dim_text = RGB(0x262626),
    .accent = RGB(0x0046C0),
    .active = RGB(0x00632F),
    .error = RGB(0xB00010),
    .warning = RGB(0x804A00),
};

static const EtTheme dark_contrast_theme = {
    .line_width = 2,
    .background = RGB(0x000000),
    .state = RGB(0x000000),
    .parent = RGB(0x000000),
    .note = RGB(0x1C1A0C),
    .border = RGB(0xFFFFFF),
    .arrow = RGB(0xFFFFFF),
    .text = RGB(0xFFFFFF),
    .dim_text = RGB(0xE0E0E0),
    .accent = RGB(0x8CC4FF),
    .active = RGB(0x6BFF9F),
    .error = RGB(0xFF9580),
    .warning = RGB(0xFFE066),
};

const EtTheme *et_theme(bool dark, bool high_contrast)
{
    if (high_contrast)
        return dark ? &dark_contrast_theme : &light_contrast_theme;
    return dark ? &dark_theme : &light_theme;
}

const char *const et_color_names[] = {N_("blue"),   N_("green"), N_("yellow"),
                                      N_("orange"), N_("red"),   N_("purple"),
                                      N_("brown"),  N_("gray"),  NULL};

static const EtColor named_colors[] = {RGB(0x3584E4), RGB(0x2EC27E), RGB(0xF5C211), RGB(0xFF7800),
                                       RGB(0xE01B24), RGB(0x9141AC), RGB(0x986A44), RGB(0x77767B)};
G_STATIC_ASSERT(G_N_ELEMENTS(named_colors) + 1 == G_N_ELEMENTS(et_color_names));

bool et_color_parse(const char *text, EtColor *color)
{
    if (!text)
        return false;
    for (gsize i = 0; i < G_N_ELEMENTS(named_colors); i++) {
        if (g_ascii_strcasecmp(text, et_color_names[i]) == 0) {
            *color = named_colors[i];
            return true;
        }
    }
    PangoColor parsed;
    if (!pango_color_parse(&parsed, text))
        return false;
    *color = (EtColor){parsed.red / 65535.0, parsed.green / 65535.0, parsed.blue / 65535.0, 1};
    return true;
}

void et_set_color(cairo_t *cr, EtColor color)
{
    cairo_set_source_rgba(cr, color.red, color.green, color.blue, color.alpha);
}

EtColor et_color_mix(EtColor base, EtColor tint, double amount)
{
    return (EtColor){base.red + (tint.red - base.red) * amount,
                     base.green + (tint.green - base.green) * amount,
                     base.blue + (tint.blue - base.blue) * amount, base.alpha};
}

EtColor et_color_faded(EtColor color, double alpha)
{
    color.alpha = alpha;
    return color;
}
