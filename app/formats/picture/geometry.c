/* Where a picture would draw everything, as JSON with a state or a transition a line. */

#include "formats/picture/picture.h"

#include "base/text.h"
#include "diagram/geometry/graph.h"

#include <glib/gi18n-lib.h>

/* Hundredths are finer than any picture shows, and hide the noise of arithmetic. */
static void append_numbers(GString *out, const double *numbers, int n)
{
    for (int i = 0; i < n; i++) {
        g_string_append(out, i == 0 ? "[" : ", ");
        et_append_number(out, round(numbers[i] * 100) / 100 + 0.0); /* never -0 */
    }
    g_string_append_c(out, ']');
}

static void append_box(GString *out, const char *before, EtRect box)
{
    g_string_append(out, before);
    append_numbers(out, (double[]){box.x, box.y, box.width, box.height}, 4);
}

/* The id of the state that is drawn for this one; NULL if there is none. */
static const char *shown_id(const EtScene *scene, EtHandle state)
{
    const EtState *shown =
        et_document_state(et_scene_document(scene), et_scene_shown_as(scene, state));
    return shown ? shown->id : NULL;
}

static void append_id(GString *out, const char *before, const char *id)
{
    if (!id)
        return;
    g_string_append(out, before);
    et_append_quoted(out, id);
}

static void append_state(GString *out, EtScene *scene, const EtState *state, EtRect rect)
{
    append_id(out, "{\"id\": ", state->id ? state->id : "");
    append_box(out, ", \"box\": ", rect);
    const EtBox *box = et_box(et_scene_graph(scene), state->record.handle);
    append_id(out, ", \"parent\": ", shown_id(scene, box->parent));
    if (box->tag)
        g_string_append(out, ", \"outside\": true");
    if (box->open)
        append_box(
            out, ", \"header\": ", (EtRect){rect.x, rect.y, box->least_width, et_box_header(box)});
    g_string_append_c(out, '}');
}

static void append_path(GString *out, EtPolyline path)
{
    g_string_append_c(out, '[');
    for (int i = 0; i < path.n; i++) {
        g_string_append(out, i == 0 ? "" : ", ");
        append_numbers(out, (double[]){path.at[i].x, path.at[i].y}, 2);
    }
    g_string_append_c(out, ']');
}

static void append_ends(GString *out, const EtScene *scene, const EtTransition *transition)
{
    append_id(out, ", \"from\": ", shown_id(scene, transition->record.owner));
    g_string_append(out, ", \"to\": [");
    ET_EACH (target, transition->to.states)
        append_id(out, out->str[out->len - 1] == '[' ? "" : ", ", shown_id(scene, target));
    g_string_append_c(out, ']');
}

static void append_transition(GString *out, EtScene *scene, EtHandle handle)
{
    int n_branches = et_scene_n_branches(scene, handle);
    const EtArrow *arrow = et_arrow(et_scene_graph(scene), handle);
    g_string_append(out, "{\"paths\": [");
    /* A row's one branch is the sign before its text, and no arrow. */
    for (int i = 0; i < n_branches && arrow->kind != ET_ARROW_ROW; i++) {
        g_string_append(out, i == 0 ? "" : ", ");
        append_path(out, et_scene_branch(scene, handle, i));
    }
    g_string_append_c(out, ']');
    if (n_branches > 0 && arrow->label.string)
        append_box(out, ", \"label\": ", arrow->label_rect);
    append_ends(out, scene, et_document_transition(et_scene_document(scene), handle));
    g_string_append_c(out, '}');
}

static void begin_item(GString *out)
{
    g_string_append(out, out->str[out->len - 1] == '[' ? "\n    " : ",\n    ");
}

GBytes *et_geometry_write(EtScene *scene)
{
    const EtDocument *document = et_scene_document(scene);
    GString *out = g_string_new(NULL);
    append_box(out, "{\n  \"box\": ", et_scene_exact_bounds(scene));
    g_string_append(out, ",\n  \"states\": [");
    ET_EACH (handle, et_scene_graph(scene)->box_order) {
        const EtState *state = et_document_state(document, handle);
        EtRect rect;
        if (state && et_scene_box(scene, handle, &rect)) {
            begin_item(out);
            append_state(out, scene, state, rect);
        }
    }
    g_string_append(out, "\n  ],\n  \"transitions\": [");
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION)) {
        begin_item(out);
        append_transition(out, scene, handle);
    }
    g_string_append(out, "\n  ]\n}\n");
    return g_string_free_to_bytes(out);
}

static GBytes *draw_geometry(EtScene *scene, EtDiagnostics *problems)
{
    return et_geometry_write(scene);
}

static GBytes *write_geometry(const EtDocument *document, EtDiagnostics *problems)
{
    g_autoptr(EtScene) scene = et_scene_new(document);
    return et_geometry_write(scene);
}

const EtFormat et_geometry_format = {"geometry", N_("Geometry of the picture (JSON)"),
                                     ".geometry.json", .write = write_geometry,
                                     .draw = draw_geometry};
