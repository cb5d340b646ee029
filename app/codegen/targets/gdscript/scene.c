/* The nodes style: a base state, a script for each object, and the scene that nests them. */

#include "codegen/targets/gdscript/gdscript.h"

#include "base/text.h"

#include <string.h>

enum {
    LONGEST_FILE_STEM = 80
};

/* By state; NULL for a history. */
static const char **node_paths(EtWriter *w)
{
    const EtPlan *plan = w->program->plan;
    g_autoptr(GHashTable) nodes = et_names_new(w, (const char *[]){NULL});
    const char **paths = et_module_alloc(w->module, sizeof(char *) * (gsize)plan->n_states);
    paths[0] = ".";
    for (int s = 1; s < plan->n_states; s++) {
        int parent = plan->states[s].parent;
        if (plan->states[s].shape == ET_SHAPE_HISTORY)
            continue;
        const char *name =
            et_names_take(w, nodes, et_in_case(w, w->program->states[s]->name, ET_CASE_PASCAL));
        paths[s] = parent > 0 ? et_text(w, "%s/%s", paths[parent], name) : name;
    }
    return paths;
}

static const char *script_path(EtWriter *w, int state)
{
    const char *name = w->program->states[state]->name;
    if (strlen(name) > LONGEST_FILE_STEM)
        name = et_text(w, "%.*s_%08x", LONGEST_FILE_STEM, name, et_hash_text(ET_HASH_START, name));
    /* Without the ending, Windows would refuse a state called Aux. */
    return state > 0 ? et_form(w, "$S_states/$1_state.gd", name) : et_form(w, "$S_host.gd");
}

static void print_methods(EtWriter *w, const EtObject *object)
{
    for (EtMethod method = 0; method < ET_N_METHODS; method++)
        if (object->methods[method])
            et_print_function(w, object->methods[method], "$1");
}

static void print_base(EtWriter *w, const char *state_class)
{
    et_comment(w, et_origin(w));
    /* Many projects have a class called State. */
    et_lines(w,
             "class_name $1\n"
             "extends Node\n"
             "## A state of [$T].\n"
             "##\n"
             "## To add to a state, extend its script, and call super() in the functions that you "
             "override.\n\n"
             "const MachineScript := preload(\"$S.gd\")\n"
             "@warning_ignore(\"shadowed_global_identifier\")\n"
             "const State := MachineScript.State\n"
             "const Event := MachineScript.Event\n"
             "const Status := MachineScript.Status",
             state_class);
    if (w->program->hook)
        et_lines(w, "const Change := MachineScript.Change");
    et_lines(w, "\n## The machine that this state is part of.\nvar machine: MachineScript = null");
    print_methods(w, &w->program->base);
    et_fixed(w, "## Gets Godot's unhandled input while the state is active, outer states first.\n"
                "func handle_input($_event: InputEvent) -> void:\n"
                "    pass");
    et_end_file(w, "$S_state.gd");
}

static void print_object(EtWriter *w, int state)
{
    const EtState *record = w->program->plan->states[state].record;
    w->view =
        (EtView){NULL, "machine.", "MachineScript.", "MachineScript.", w->program->states[state]};
    et_comment(w, et_origin(w));
    et_mark(w, record->record.handle, true);
    et_lines(w, "extends \"../$S_state.gd\"");
    et_document(w, et_text(w, "The state \"%s\".", record->id));
    et_document(w, record->note);
    print_methods(w, &w->program->objects[state]);
    et_end_file(w, script_path(w, state));
}

static const char *resource_id(const EtWriter *w, int state)
{
    return state > 0 ? w->program->states[state]->spelling : "host";
}

static void print_tree(EtWriter *w, const char **paths)
{
    const EtPlan *plan = w->program->plan;
    et_comment_in(w, &(EtCommentStyle){"; ", "; ", ""}, et_origin(w));
    et_lines(w, "[gd_scene format=3]\n");
    for (int s = 0; s < plan->n_states; s++)
        if (paths[s])
            et_lines(w, "[ext_resource type=\"Script\" path=\"$1\" id=\"$2\"]", script_path(w, s),
                     resource_id(w, s));
    et_lines(w, "\n[node name=\"StateMachine\" type=\"Node\"]\nscript = ExtResource(\"$1\")",
             resource_id(w, 0));
    for (int s = 1; s < plan->n_states; s++)
        if (paths[s])
            et_lines(
                w, "\n[node name=\"$1\" type=\"Node\" parent=\"$2\"]\nscript = ExtResource(\"$3\")",
                strrchr(paths[s], '/') ? strrchr(paths[s], '/') + 1 : paths[s],
                paths[plan->states[s].parent], resource_id(w, s));
    et_end_file(w, "$S.tscn");
}

void et_gd_print_scene(EtWriter *w, const char *state_class)
{
    const char **paths = node_paths(w);
    print_tree(w, paths);
    print_base(w, state_class);
    for (int s = 1; s < w->program->plan->n_states; s++)
        if (paths[s])
            print_object(w, s);
}

void et_gd_print_scene_constants(EtWriter *w)
{
    const char **paths = node_paths(w);
    et_lines(w, "const _StateNode := preload(\"$S_state.gd\")\nconst _NODE_PATHS: Dictionary = {");
    for (int s = 1; s < w->program->plan->n_states; s++)
        if (paths[s])
            et_lines(w, "    $1: ^\"$2\",", et_expr(w, et_use(w->program->states[s])), paths[s]);
    et_lines(w, "}\n");
}

void et_gd_print_node_finding(EtWriter *w)
{
    et_fixed(w, "## The node of a state. A history state has none.\n"
                "func get_state_node($state: $OState) -> _StateNode:\n"
                "    if _state_nodes.is_empty():\n"
                "        _find_state_nodes()\n"
                "    return _state_nodes[$state]");
    et_fixed(w, "func _find_state_nodes() -> void:\n"
                "    _state_nodes.resize(State.NUM_STATES)\n"
                "    for $state: $OState in _NODE_PATHS:\n"
                "        var $path: NodePath = _NODE_PATHS[$state]\n"
                "        assert(has_node($path), \"The state %s is missing. Instantiate $S.tscn.\" "
                "% $path)\n"
                "        _state_nodes[$state] = get_node($path)\n"
                "        _state_nodes[$state].machine = self");
}
