/* The files around the machine in Unity. Unity wants each component and asset class in a file of
 * its own name, and every name starts with the machine's, so that machines can be exported to any
 * folders of one project. */

#include "codegen/targets/csharp/csharp.h"

static void begin_file(EtWriter *w)
{
    et_comment(w, et_origin(w));
    et_lines(w, "using UnityEngine;\n");
}

const char *et_unity_asset_type(EtWriter *w, const EtSymbol *function)
{
    if (function->role == ET_ROLE_ACTION)
        return et_form(w, "$TAction");
    return et_form(w, "$T$1Condition",
                   function->type->is_flag ? ""
                                           : et_in_case(w, function->type->name, ET_CASE_PASCAL));
}

const char *et_unity_asset_method(EtWriter *w, const EtSymbol *function)
{
    return et_form(w,
                   function->role == ET_ROLE_ACTION
                       ? "$1 Run($TBehaviour owner, $TArguments arguments)"
                       : "$1 Evaluate($TBehaviour owner)",
                   et_type_name(w, function->type));
}

static void print_asset_class(EtWriter *w, const EtSymbol *function)
{
    begin_file(w);
    et_lines(w,
             "/// <summary>Characters share an asset, so keep their state on the owner, not "
             "here.</summary>\n"
             "public abstract class $1 : ScriptableObject {\n"
             "    public abstract $2;$3\n"
             "}\n",
             et_unity_asset_type(w, function), et_unity_asset_method(w, function),
             function->type->is_time ? " // microseconds" : "");
}

static void add_conditions(EtWriter *w)
{
    g_autoptr(GHashTable) types = g_hash_table_new(NULL, NULL);
    ET_EACH_SYMBOL (condition, w->module, ET_ROLE_CONDITION) {
        if (!g_hash_table_add(types, (gpointer)condition->type))
            continue;
        print_asset_class(w, condition);
        et_end_file(w, et_text(w, "%s.cs", et_unity_asset_type(w, condition)));
    }
}

static void add_action(EtWriter *w)
{
    guint most = 0;
    ET_EACH_SYMBOL (action, w->module, ET_ROLE_ACTION)
        most = MAX(most, action->parameters->len);
    print_asset_class(w, w->program->actions[0]);
    et_lines(w,
             "/// <summary>What the diagram passed to an action, from position 0. It lasts only "
             "for the call.</summary>\n"
             "public sealed class $TArguments {\n"
             "    private readonly double[] _numbers = new double[$1];\n"
             "    private readonly string[] _texts = new string[$1];\n"
             "\n"
             "    public int Count { get; private set; }\n"
             "\n"
             "    public bool Bool(int position) => _numbers[position] != 0.0;\n"
             "    public int Int(int position) => (int)_numbers[position];\n"
             "    public double Float(int position) => _numbers[position];\n"
             "    /// <summary>Null if that argument is not a string.</summary>\n"
             "    public string Text(int position) => _texts[position];\n"
             "\n"
             "    internal $TArguments Clear() {\n"
             "        Count = 0;\n"
             "        return this;\n"
             "    }\n"
             "\n"
             "    internal $TArguments Add(bool value) => Add(value ? 1.0 : 0.0, null);\n"
             "    internal $TArguments Add(double value) => Add(value, null);\n"
             "    internal $TArguments Add(string value) => Add(0.0, value);\n"
             "\n"
             "    private $TArguments Add(double number, string text) {\n"
             "        _numbers[Count] = number;\n"
             "        _texts[Count++] = text;\n"
             "        return this;\n"
             "    }\n"
             "}",
             et_text(w, "%u", most));
    et_end_file(w, "$TAction.cs");
}

static void add_animator_actions(EtWriter *w)
{
    static const struct {
        const char *kind, *type, *call;
    } setters[] = {
        {"Bool", "bool", "SetBool(Parameter, given ? arguments.Bool(last) : Value)"},
        {"Int", "int", "SetInteger(Parameter, given ? arguments.Int(last) : Value)"},
        {"Float", "float", "SetFloat(Parameter, given ? (float)arguments.Float(last) : Value)"},
        {"Trigger", NULL, "SetTrigger(Parameter)"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(setters); i++) {
        begin_file(w);
        et_lines(w,
                 "[CreateAssetMenu(menuName = \"$T/Set Animator $1\")]\n"
                 "public class $TSetAnimator$1 : $TAction {\n"
                 "    public string Parameter = \"\";",
                 setters[i].kind);
        if (setters[i].type)
            et_lines(
                w,
                "    [Tooltip(\"Used unless the action's last argument is a number or a bool.\")]\n"
                "    public $1 Value;",
                setters[i].type);
        et_lines(w, "\n    public override void Run($TBehaviour owner, $TArguments arguments) {");
        if (setters[i].type)
            et_lines(w, "        int last = arguments.Count - 1;\n"
                        "        bool given = last >= 0 && arguments.Text(last) == null;");
        et_lines(w, "        owner.Animator.$1;\n    }\n}", setters[i].call);
        et_end_file(w, et_form(w, "$TSetAnimator$1.cs", setters[i].kind));
    }
}

static void print_slots(EtWriter *w, EtRole role, const char *kind)
{
    if (w->module->symbols[role]->len == 0)
        return;
    et_lines(w, "[System.Serializable]\npublic sealed class $1Assets {", kind);
    ET_EACH_SYMBOL (function, w->module, role)
        et_lines(w, "    public $1 $2;", et_unity_asset_type(w, function), function->spelling);
    et_lines(w, "}\n\npublic $1Assets $1s = new $1Assets();\n", kind);
}

static void print_inspector(EtWriter *w)
{
    print_slots(w, ET_ROLE_ACTION, "Action");
    print_slots(w, ET_ROLE_CONDITION, "Condition");
    if (w->module->symbols[ET_ROLE_VARIABLE]->len > 0)
        et_lines(w, "[SerializeField] private $T.Variables _variables = new $T.Variables();\n");
    et_lines(w, "[Tooltip(\"If empty, the one on this object or a child.\")]\n"
                "public Animator Animator;\n");
    if (w->program->plan->has_weights)
        et_lines(w,
                 "[Tooltip(\"Where the random numbers start. With 0, somewhere new each time.\")]\n"
                 "public int Seed;\n");
    if (w->program->extras & ET_WITH_TRACE)
        et_lines(w, "[Tooltip(\"Writes $P.trace in Application.persistentDataPath, for the "
                    "editor to follow.\")]\n"
                    "public bool Trace = true;\n"
                    "\n"
                    "private static System.IO.StreamWriter _traceFile;\n"
                    "private static int _tracing, _traced;\n"
                    "private bool _isTracing;\n"
                    "");
}

static const char trace_methods[] =
    "private void StartTracing() {\n"
    "    if (_tracing++ == 0) {\n"
    "        string path = System.IO.Path.Combine(Application.persistentDataPath, \"$P.trace\");\n"
    "        _traceFile = new System.IO.StreamWriter(path);\n"
    "        Debug.Log(\"Tracing to \" + path);\n"
    "    }\n"
    "    _isTracing = true;\n"
    "    Machine.Trace(_traceFile, name + \" \" + ++_traced);\n"
    "}\n"
    "\n"
    "private void OnDestroy() {\n"
    "    Machine.Trace(null, null);\n"
    "    if (_isTracing && --_tracing == 0) {\n"
    "        _traceFile?.Dispose();\n"
    "    }\n"
    "}\n"
    "";

static void print_messages(EtWriter *w)
{
    bool host = et_program_has_host(w->program);
    bool variables = w->module->symbols[ET_ROLE_VARIABLE]->len > 0;
    et_lines(w,
             "private $T _machine;\n"
             "\n"
             "/// <summary>For events, variables and saves. It starts by itself, unless restored "
             "first.</summary>\n"
             "public $T Machine => _machine ?? (_machine = new $T($1$2$3));\n"
             "\n"
             "private void Start() {\n"
             "    if (Animator == null) {\n"
             "        Animator = GetComponentInChildren<Animator>();\n"
             "    }",
             host ? "this" : "", host && variables ? ", " : "", variables ? "_variables" : "");
    for (EtRole role = ET_ROLE_ACTION; role <= ET_ROLE_CONDITION; role++)
        ET_EACH_SYMBOL (function, w->module, role)
            et_lines(w, "    WarnIfEmpty($1.$2, \"$2\");",
                     role == ET_ROLE_ACTION ? "Actions" : "Conditions", function->spelling);
    if (w->program->extras & ET_WITH_TRACE)
        et_lines(w, "    if (Trace) {\n        StartTracing();\n    }");
    et_lines(w, "    if (Machine.Status == $T.RunStatus.NotStarted) {");
    if (w->program->plan->has_weights)
        et_lines(w, "        Machine.Seed(unchecked((uint)(Seed != 0 ? Seed : "
                    "UnityEngine.Random.Range(1, int.MaxValue))));");
    et_lines(
        w, "        Machine.Start();\n"
           "    }\n"
           "}\n"
           "\n"
           "private void Update() => Machine.Update($T.Microseconds(UnityEngine.Time.deltaTime));\n"
           "\n"
           "private void FixedUpdate() => "
           "Machine.FixedUpdate($T.Microseconds(UnityEngine.Time.fixedDeltaTime));\n"
           "");
    if (w->program->extras & ET_WITH_TRACE)
        et_lines(w, trace_methods);
}

static void print_host(EtWriter *w)
{
    ET_EACH_SYMBOL (action, w->module, ET_ROLE_ACTION) {
        et_lines(w, "void $T.IHost.$1($2) {", action->spelling, et_parameters(w, action, NULL));
        g_autoptr(GString) adds = g_string_new(NULL);
        for (guint i = 0; i < action->parameters->len; i++)
            g_string_append_printf(adds, ".Add(%s)",
                                   ((EtSymbol *)action->parameters->pdata[i])->spelling);
        et_lines(w,
                 "    if (Actions.$1 != null) {\n        Actions.$1.Run(this, "
                 "_arguments.Clear()$2);\n    }\n}\n",
                 action->spelling, adds->str);
        et_close_scope(w, 0);
    }
    if (w->program->plan->n_actions > 0)
        et_lines(w, "private readonly $TArguments _arguments = new $TArguments();\n");
    const char *answer = "$1 $T.IHost.$2() {\n    return Conditions.$2 != null ? "
                         "Conditions.$2.Evaluate(this) : $3;\n}\n";
    ET_EACH_SYMBOL (condition, w->module, ET_ROLE_CONDITION)
        et_lines(w, answer, et_type_name(w, condition->type), condition->spelling,
                 condition->type->is_flag ? "false" : "0");
    if (w->program->hook)
        et_lines(w,
                 "/// <summary>Raised on each exit, entry and resumption, before that state's own "
                 "code runs.</summary>\n"
                 "public event System.Action<$T.Change, $T.State> Changed;\n"
                 "\n"
                 "void $T.IHost.$1($T.Change change, $T.State state) => Changed?.Invoke(change, "
                 "state);\n"
                 "",
                 w->program->hook->spelling);
    et_lines(w, "private void WarnIfEmpty(ScriptableObject asset, string slot) {\n"
                "    if (asset == null) {\n"
                "        Debug.LogWarning(name + \": no asset is assigned to \" + slot, this);\n"
                "    }\n"
                "}");
}

void et_unity_print_files(EtWriter *w)
{
    begin_file(w);
    et_lines(w, "public sealed class $TBehaviour : MonoBehaviour$1 {",
             et_program_has_host(w->program) ? et_form(w, ", $T.IHost") : "");
    w->depth++;
    print_inspector(w);
    print_messages(w);
    print_host(w);
    w->depth--;
    et_lines(w, "}");
    et_end_file(w, "$TBehaviour.cs");
    add_conditions(w);
    if (w->program->plan->n_actions > 0) {
        add_action(w);
        add_animator_actions(w);
    }
}

void et_unity_print_starters(EtWriter *w)
{
    for (EtRole role = ET_ROLE_ACTION; role <= ET_ROLE_CONDITION; role++)
        ET_EACH_SYMBOL (function, w->module, role) {
            const char *name =
                et_text(w, "%s%s%sAsset", et_in_case(w, w->program->prefix, ET_CASE_PASCAL),
                        function->spelling, role == ET_ROLE_ACTION ? "Action" : "Condition");
            et_lines(w,
                     "// This file is yours: it is never replaced. Characters share the asset, so "
                     "keep their state on `owner`.\n"
                     "using UnityEngine;\n\n"
                     "[CreateAssetMenu(menuName = \"$T/$1\")]\n"
                     "public class $2 : $3 {\n"
                     "    public override $4 {",
                     function->spelling, name, et_unity_asset_type(w, function),
                     et_unity_asset_method(w, function));
            w->depth++;
            w->result = function->type;
            et_print_block(w, function->body);
            w->depth--;
            et_lines(w, "    }\n}");
            et_end_file(w, et_text(w, "%s.cs", name))->starter = true;
        }
}
