#include "diagram/paint/painter.h"

#include <glib/gi18n-lib.h>

enum {
    DARK = 1,
    HIGH_CONTRAST = 2,
    N_VARIANTS = 4,
};

static EtColor rgb(guint32 hex)
{
    return (EtColor){(hex >> 16) / 255.0, (hex >> 8 & 0xFF) / 255.0, (hex & 0xFF) / 255.0, 1};
}

static EtColor pick(int variant, guint32 light, guint32 dark, guint32 light_contrast,
                    guint32 dark_contrast)
{
    return rgb((guint32[]){light, dark, light_contrast, dark_contrast}[variant]);
}

static EtTheme make_theme(int variant)
{
    return (EtTheme){
        .line_width = variant & HIGH_CONTRAST ? 2 : 1.25,
        .background = pick(variant, 0xFFFFFF, 0x1E1E1E, 0xFFFFFF, 0x000000),
        .state = pick(variant, 0xE8EFF9, 0x353C48, 0xFFFFFF, 0x000000),
        .parent = pick(variant, 0xF5F6F8, 0x282A2F, 0xF2F2F2, 0x161616),
        .inner_parent = pick(variant, 0xFFFFFF, 0x1E1F22, 0xFFFFFF, 0x000000),
        .pill = pick(variant, 0xFFFFFF, 0x17181B, 0xFFFFFF, 0x000000),
        .note = pick(variant, 0xFFF9DF, 0x383426, 0xFFFCEB, 0x1C1A0C),
        .border = pick(variant, 0x4A5361, 0x9AA4B4, 0x000000, 0xFFFFFF),
        .parent_border = pick(variant, 0x858E9C, 0x737C8A, 0x000000, 0xFFFFFF),
        .pill_border = pick(variant, 0xB4BBC6, 0x5C6470, 0x000000, 0xFFFFFF),
        .arrow = pick(variant, 0x3D4450, 0xB4BCC8, 0x000000, 0xFFFFFF),
        .text = pick(variant, 0x171B22, 0xF1F3F6, 0x000000, 0xFFFFFF),
        .guard = pick(variant, 0x7239A3, 0xD3AEF2, 0x4E1A7A, 0xE8CCFF),
        .code = pick(variant, 0x414956, 0xC6CCD6, 0x000000, 0xFFFFFF),
        .dim_text = pick(variant, 0x626A77, 0xA3ABB8, 0x262626, 0xE0E0E0),
        .accent = pick(variant, 0x1C71D8, 0x78AEED, 0x0046C0, 0x8CC4FF),
        .active = pick(variant, 0x13884F, 0x57E389, 0x00632F, 0x6BFF9F),
        .enabled = pick(variant, 0xB5208F, 0xF590DC, 0x8F006B, 0xFFADEB),
        .covered = pick(variant, 0x0B7F86, 0x4FD1D0, 0x005A60, 0x7DF0EE),
        .error = pick(variant, 0xD01C28, 0xFF7B63, 0xB00010, 0xFF9580),
        .warning = pick(variant, 0xB56A00, 0xF8C94C, 0x804A00, 0xFFE066),
    };
}

const EtTheme *et_theme(bool dark, bool high_contrast)
{
    static EtTheme themes[N_VARIANTS];
    static gsize made;
    if (g_once_init_enter(&made)) {
        for (int variant = 0; variant < N_VARIANTS; variant++)
            themes[variant] = make_theme(variant);
        g_once_init_leave(&made, 1);
    }
    return &themes[(dark ? DARK : 0) | (high_contrast ? HIGH_CONTRAST : 0)];
}

const char *const et_color_names[] = {N_("blue"),   N_("green"), N_("yellow"),
                                      N_("orange"), N_("red"),   N_("purple"),
                                      N_("brown"),  N_("gray"),  NULL};

static const guint32 named_colors[] = {0x3584E4, 0x2EC27E, 0xF5C211, 0xFF7800,
                                       0xE01B24, 0x9141AC, 0x986A44, 0x77767B};
G_STATIC_ASSERT(G_N_ELEMENTS(named_colors) + 1 == G_N_ELEMENTS(et_color_names));

bool et_color_parse(const char *text, EtColor *color)
{
    if (!text)
        return false;
    for (gsize i = 0; i < G_N_ELEMENTS(named_colors); i++) {
        if (g_ascii_strcasecmp(text, et_color_names[i]) == 0) {
            *color = rgb(named_colors[i]);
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
