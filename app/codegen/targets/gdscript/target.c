/* The GDScript target: typed scripts for Godot 4, and here the machine's own. */

#include "codegen/targets/gdscript/gdscript.h"

static void print_opening(EtWriter *w)
{
    const EtPlan *plan = w->program->plan;
    et_comment(w, et_origin(w));
    et_lines(w, "class_name $T\nextends Node");
    et_document(w, plan->states[0].record->note);
    if (plan->states[0].record->note)
        et_lines(w, "##");
    et_document(w, "In a scene, this state machine starts and runs by itself. Send it events with "
                   "dispatch().");
    if (plan->n_actions + plan->n_conditions > 0)
        et_document(w, "Extend this class, and override its _action_ and _condition_ functions.");
    et_lines(w, "## Times that are ints are microseconds.\n");
}

/* Gives whether any is an array. Those are made where they are declared, so that a subclass is free
 * to have its own _init(). */
static bool print_fields(EtWriter *w)
{
    bool has_arrays = false;
    ET_EACH_SYMBOL (field, w->module, ET_ROLE_FIELD) {
        const char *array = field->type->is_float ? "var $4: PackedFloat64Array = _filled($3, $2)"
                                                  : "var $4: PackedInt64Array = _filled($3, $2)";
        if (field->type->is_flag)
            array = "var $4: Array[bool] = Array(_filled($3, $2), TYPE_BOOL, \"\", null)";
        et_print_datum(w, field, field->length > 0 ? array : "var $1 = $2");
        has_arrays |= field->length > 0;
    }
    et_print_gap(w);
    return has_arrays;
}

static void print_constants(EtWriter *w)
{
    et_print_enumerations(w, "enum $1 {", "$1,", "}\n");
    et_print_data(w, ET_ROLE_USER_CONSTANT, "const $1 = $2", NULL, NULL);
    et_print_gap(w);
    if (w->program->objects)
        et_gd_print_scene_constants(w);
    et_print_data(w, ET_ROLE_CONSTANT, "const $1 = $2", NULL, NULL);
    et_print_gap(w);
    et_print_data(w, ET_ROLE_TABLE, NULL, NULL, "const $4: Array[int] = [");
}

/* In the order of Godot's style guide. */
static void print_script(EtWriter *w)
{
    bool traces = w->program->extras & ET_WITH_TRACE;
    g_autoptr(GArray) inputs = et_gd_input_actions(w);
    print_opening(w);
    et_gd_print_signal(w);
    print_constants(w);
    et_gd_print_exports(w, inputs);
    if (traces)
        et_lines(w, et_gd_trace_fields);
    bool has_arrays = print_fields(w);
    et_gd_print_node_fields(w);
    et_gd_print_callbacks(w, inputs);
    et_print_functions(w, w->module, ET_ROLE_PUBLIC, ET_ROLE_PUBLIC, "$1");
    et_gd_print_frames_in_seconds(w);
    if (traces) {
        et_fixed(w, et_gd_open_trace);
        et_fixed(w, et_gd_close_trace);
    }
    if (w->program->objects)
        et_gd_print_node_finding(w);
    et_print_functions(w, w->module, ET_ROLE_ACTION, ET_ROLE_HOOK, "$1");
    et_print_functions(w, w->module, ET_ROLE_PRIVATE, ET_ROLE_PRIMITIVE, "$1");
    et_gd_print_node_support(w, inputs);
    et_print_functions(w, w->module, ET_ROLE_HELPER, ET_ROLE_HELPER, "$1");
    if (has_arrays)
        et_fixed(w, "static func _filled($size: int, $value: Variant) -> Array:\n"
                    "    var $array: Array = []\n"
                    "    $array.resize($size)\n"
                    "    $array.fill($value)\n"
                    "    return $array");
    et_end_file(w, "$S.gd");
}

static void print(EtWriter *w)
{
    g_autoptr(GHashTable) classes =
        et_names_new(w, (const char *[]){"AnimationNodeStateMachine SceneState", NULL});
    const char *name = et_in_case(w, w->program->prefix, ET_CASE_PASCAL);
    et_name_symbols(w, et_names_take(w, classes, et_text(w, "%sMachine", name)));
    et_gd_adapt_functions(w);
    /* As a type, a bare State would mean the project's own class of that name, and many have one.
     */
    const EtView inside = {.types = "$T."};
    w->view = inside;
    print_script(w);
    if (w->program->objects)
        et_gd_print_scene(w, et_names_take(w, classes, et_text(w, "%sState", name)));
    w->view = inside;
    if (w->program->objects || (w->program->extras & ET_WITH_STARTER)) {
        et_comment(w, et_starter_origin(w));
        et_lines(w, "extends \"$S.gd\"");
        et_print_functions(w, w->module, ET_ROLE_ACTION, ET_ROLE_HOOK, "$1");
        et_end_file(w, "$S_host.gd")->starter = true;
    }
    if (w->program->driver)
        et_gd_print_driver(w);
}

const EtTarget et_gdscript_target = {
    .name = "gdscript",
    .title = "GDScript",
    .highlighting = "gdscript",
    .styles = (const char *const[]){"match", "nodes", NULL},
    .extras = ET_WITH_NAMES | ET_WITH_HOOK | ET_WITH_STARTER | ET_WITH_TRACE,
    .syntax = &et_gd_syntax,
    .print = print,
    .run = et_gd_run,
};
