/* What makes the machine a node of Godot's: its signal, switches, frames and input actions. */

#include "codegen/targets/gdscript/gdscript.h"

#include "lang/label.h"

static const char *const callbacks[ET_N_FRAMES] = {"_process", "_physics_process"};
static const char *const verbs[] = {"press", "release"};

/* An input action can send any event that a player could cause and that carries no values. */
GArray *et_gd_input_actions(EtWriter *w)
{
    const EtProgram *program = w->program;
    GArray *inputs = g_array_new(FALSE, FALSE, sizeof(EtInputAction));
    for (int e = 0; e < program->plan->other_event; e++) {
        if (program->senders[e] || g_str_has_prefix(program->plan->events[e].name, ET_DONE_PREFIX))
            continue;
        EtInputAction input = {et_expr(w, et_use(program->events[e]))};
        for (gsize v = 0; v < G_N_ELEMENTS(verbs); v++)
            input.properties[v] =
                et_names_take(w, w->taken, et_text(w, "%s_%s", verbs[v], program->events[e]->name));
        g_array_append_val(inputs, input);
    }
    return inputs;
}

static void obey_active_switch(EtWriter *w, EtSymbol *function)
{
    EtBlock *body = et_block_new(w->module);
    et_put_return(et_put_if(body, et_not(et_in_form(w->module, "active", ET_TYPE_BOOL, NULL, 0))),
                  function->type->is_flag ? et_truth(w->module, false) : NULL);
    et_put_all(body, function->body);
    function->body = body;
}

void et_gd_adapt_functions(EtWriter *w)
{
    static const char *const always[] = {"seed", "start", "sleep", "wake", "restore", NULL};
    ET_EACH_SYMBOL (function, w->module, ET_ROLE_PUBLIC)
        if (!function->reads_only && !function->pure && !g_strv_contains(always, function->name))
            obey_active_switch(w, function);

    const char *active = w->program->active->spelling;
    et_symbol_find(w->module, ET_ROLE_PRIMITIVE, "after_input")->text = et_text(
        w,
        "if get_status() > Status.DONE:\n"
        "    push_error(\"%%s has stopped: %%s\" %% [self, Status.find_key(get_status())])\n"
        "%s",
        w->program->active->length > 0
            ? et_text(w,
                      "for $region: int in _announced.size():\n"
                      "    var $previous: int = _announced[$region]\n"
                      "    if $previous != %s[$region]:\n"
                      "        _announced[$region] = %s[$region]\n"
                      "        state_changed.emit($previous, _announced[$region])",
                      active, active)
            : et_text(w,
                      "var $previous: int = _announced\n"
                      "if $previous != %s:\n"
                      "    _announced = %s\n"
                      "    state_changed.emit($previous, _announced)",
                      active, active));
}

void et_gd_print_signal(EtWriter *w)
{
    et_document(w, "Emitted when an input is over and the innermost active state is another.");
    if (w->program->active->length > 0)
        et_document(w, "Each region has its own, which is NO_STATE while the region is inactive.");
    et_lines(w, "signal state_changed(previous: $OState, current: $OState)\n");
}

void et_gd_print_exports(EtWriter *w, const GArray *inputs)
{
    et_lines(
        w, "## While this is off, the machine ignores events, frames and input actions.\n"
           "@export var active: bool = true\n"
           "## Starts the machine once its scene is ready. Turn it off to call start() yourself.\n"
           "@export var auto_start: bool = true\n"
           "## Runs Godot's frames. Turn it off to call update_seconds() and "
           "fixed_update_seconds() yourself.\n"
           "@export var auto_update: bool = true\n");
    if (w->module->symbols[ET_ROLE_VARIABLE]->len > 0)
        et_lines(w, "@export_group(\"Variables\")");
    et_print_data(w, ET_ROLE_VARIABLE, "@export var $1 = $2", NULL, NULL);
    for (gsize v = 0; inputs->len > 0 && v < G_N_ELEMENTS(verbs); v++) {
        et_lines(w, "\n@export_group(\"Send on $1\", \"$2_\")",
                 et_in_case(w, verbs[v], ET_CASE_PASCAL), verbs[v]);
        for (guint i = 0; i < inputs->len; i++) {
            const EtInputAction *input = &g_array_index(inputs, EtInputAction, i);
            et_lines(w,
                     "## The input action whose $1 sends $2.\n@export var $3: StringName = &\"\"",
                     verbs[v], input->event, input->properties[v]);
        }
    }
    et_print_gap(w);
}

void et_gd_print_node_fields(EtWriter *w)
{
    int regions = w->program->active->length;
    et_comment(w, "what state_changed last told");
    et_lines(w,
             regions > 0 ? "var _announced: PackedInt64Array = _filled($1, State.NO_STATE)"
                         : "var _announced: int = State.NO_STATE",
             et_text(w, "%d", regions));
    et_comment(w, "the part of a microsecond that rounding left over, for each kind of frame");
    for (EtFrame frame = 0; frame < ET_N_FRAMES; frame++)
        et_lines(w, "var _spare_$1: float = 0.0", et_frame_names[frame]);
    if (w->program->objects)
        et_lines(w, "var _state_nodes: Array[_StateNode] = []");
}

static void print_input_callback(EtWriter *w, const GArray *inputs)
{
    et_part_functions(w);
    et_lines(w, "func _unhandled_input($event: InputEvent) -> void:");
    for (guint i = 0; i < inputs->len; i++) {
        const EtInputAction *input = &g_array_index(inputs, EtInputAction, i);
        et_lines(w, "    _send_for($event, $1, $2, $3)", input->properties[0], input->properties[1],
                 input->event);
    }
    if (w->program->objects)
        et_lines(w, "    if not active or get_status() != Status.RUNNING:\n"
                    "        return\n"
                    "    # Those that are active now, as one of them may cause a transition.\n"
                    "    for $state: $OState in range(1, State.NUM_STATES).filter(is_in):\n"
                    "        if is_in($state):\n"
                    "            get_state_node($state).handle_input($event)");
    et_close_scope(w, 0);
}

void et_gd_print_callbacks(EtWriter *w, const GArray *inputs)
{
    et_part_functions(w);
    et_lines(w, "# Not _ready(), so that a script that extends this one is free to have its own.\n"
                "func _notification($what: int) -> void:");
    if (w->program->objects)
        et_lines(w, "    if $what == NOTIFICATION_ENTER_TREE:\n        _find_state_nodes()");
    et_lines(w, "    if $what == NOTIFICATION_READY:");
    if (w->program->extras & ET_WITH_TRACE)
        et_lines(w, "        if not trace_path.is_empty():\n            open_trace(trace_path, "
                    "trace_name)");
    et_lines(w,
             "        # The nodes above this one are not ready yet, and entry code may need them.\n"
             "        _start_if_due.call_deferred()");
    et_close_scope(w, 0);
    for (EtFrame frame = 0; frame < ET_N_FRAMES; frame++)
        et_fixed(w,
                 "func $1($delta: float) -> void:\n"
                 "    _start_if_due()\n"
                 "    if auto_update:\n"
                 "        $2_seconds($delta)",
                 callbacks[frame], et_frame_names[frame]);
    if (inputs->len > 0 || w->program->objects)
        print_input_callback(w, inputs);
}

void et_gd_print_frames_in_seconds(EtWriter *w)
{
    for (EtFrame frame = 0; frame < ET_N_FRAMES; frame++)
        et_fixed(w,
                 "## $1() for the delta of $2(). What rounding loses goes to the next frame.\n"
                 "func $1_seconds($delta: float) -> void:\n"
                 "    if not active or get_status() != Status.RUNNING:\n"
                 "        return\n"
                 "    var $exact: float = maxf($delta, 0.0) * 1e6 + _spare_$1\n"
                 "    var $us: int = maxi(roundi($exact), 0)\n"
                 "    _spare_$1 = $exact - $us\n"
                 "    $1($us)",
                 et_frame_names[frame], callbacks[frame]);
}

void et_gd_print_node_support(EtWriter *w, const GArray *inputs)
{
    et_fixed(w, "func _start_if_due() -> void:\n"
                "    if auto_start and active and get_status() == Status.NOT_STARTED:\n"
                "        start()");
    if (inputs->len > 0)
        et_fixed(w,
                 "func _send_for(\n"
                 "        $input: InputEvent,\n"
                 "        $press: StringName,\n"
                 "        $release: StringName,\n"
                 "        $event: $OEvent,\n"
                 ") -> void:\n"
                 "    # A stick reports each small move, but only crossing its dead zone counts.\n"
                 "    var $analog: bool = $input is InputEventJoypadMotion\n"
                 "    if $press != &\"\" and $input.is_action_pressed($press):\n"
                 "        if not $analog or Input.is_action_just_pressed($press):\n"
                 "            dispatch($event)\n"
                 "    if $release != &\"\" and $input.is_action_released($release):\n"
                 "        if not $analog or Input.is_action_just_released($release):\n"
                 "            dispatch($event)");
}
