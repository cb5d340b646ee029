/* The scripts through which `etape verify` feeds generated GDScript; see verify-protocol.h. */

#include "codegen/targets/gdscript/gdscript.h"

#include "base/files.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define DRIVER "verify-driver.gd"

/* Godot takes seconds to start, so one run serves every folder named after "--". With
 * $ETAPE_GODOT_STRICT set, whatever Godot warns of by default is an error, as is a missing type. */
static const char runner[] =
    "extends SceneTree\n"
    "var _scripts: Array[Resource] = []\n"
    "func _init() -> void:\n"
    "\tif OS.get_environment(\"ETAPE_GODOT_STRICT\"):\n"
    "\t\t_load_strictly()\n"
    "\tfor folder: String in OS.get_cmdline_user_args():\n"
    "\t\tvar driver: Node = load(folder.path_join(\"" DRIVER "\")).new()\n"
    "\t\tdriver.driver__main(folder)\n"
    "\t\tdriver.free()\n"
    "\tquit()\n"
    "func _load_strictly() -> void:\n"
    "\tvar keys: Array[String] = [\"debug/gdscript/warnings/untyped_declaration\"]\n"
    "\tfor setting: Dictionary in ProjectSettings.get_property_list():\n"
    "\t\tif setting.name.begins_with(\"debug/gdscript/warnings/\"):\n"
    "\t\t\tif is_same(ProjectSettings.get_setting(setting.name), 1):\n"
    "\t\t\t\tkeys.append(setting.name)\n"
    "\t_set_all(keys, 2)\n"
    "\tfor folder: String in OS.get_cmdline_user_args():\n"
    "\t\t_load_all(folder)\n"
    "\t_set_all(keys, 0)\n"
    "func _set_all(keys: Array[String], level: int) -> void:\n"
    "\tfor key: String in keys:\n"
    "\t\tProjectSettings.set_setting(key, level)\n"
    "\tProjectSettings.emit_signal(\"settings_changed\")\n"
    "func _load_all(folder: String) -> void:\n"
    "\tfor file: String in DirAccess.get_files_at(folder):\n"
    "\t\tif file.ends_with(\".gd\") and not file.begins_with(\"verify-\"):\n"
    "\t\t\t_scripts.append(load(folder.path_join(file)))\n"
    "\tfor inner: String in DirAccess.get_directories_at(folder):\n"
    "\t\t_load_all(folder.path_join(inner))\n";

const EtPrimitive et_gd_driver_primitives[] = {
    {"has_more", "return not driver__in.is_empty()"},
    {"read", "return driver__in.pop_back().to_int()"},
    {"show", "driver__out.store_string(\" \" + $letter + str($number))"},
    {"show_text", "driver__out.store_string(\" =\" + $text.to_utf8_buffer().hex_encode())"},
    {"end_line", "driver__out.store_line(\"\")"},
    {"bits_of", "return PackedFloat64Array([$value]).to_byte_array().decode_s64(0)"},
    {"float_of", "return PackedInt64Array([$value]).to_byte_array().decode_double(0)"},
    {"renew", "driver__m.free()\n"
              "driver__m = driver__make()\n"
              "driver__m.set_script(get_script())\n"
              "driver__m.driver__out = driver__out\n"
              "driver__m.driver__answers = driver__answers"},
    {"start_tracing",
     "driver__m.open_trace(driver__folder.path_join(\"" ET_DRIVER_TRACE "\"), \"driven\")"},
    {"save_and_restore", "var $bytes: PackedByteArray = driver__m.save()\ndriver__renew()\nreturn "
                         "driver__m.restore($bytes)"},
    {0},
};

/* One instance of the script drives others. Nothing in it is static, as Godot may crash on leaving
 * if a script has static variables. */
void et_gd_print_driver(EtWriter *w)
{
    w->view = (EtView){.instance = "driver__m."};
    et_lines(w, "extends \"$S.gd\"\n\n"
                "var driver__folder: String\n"
                "var driver__in: Array\n"
                "var driver__out: FileAccess\n"
                "var driver__m: Node\n"
                "var driver__answers: PackedInt64Array");
    if (w->program->objects)
        et_lines(w, "const driver__scene: PackedScene = preload(\"$S.tscn\")");
    et_fixed(w, "func driver__make() -> Node:\n    return $1",
             w->program->objects ? "driver__scene.instantiate()" : "Node.new()");
    et_fixed(w,
             "func driver__main($folder: String) -> void:\n"
             "    var $orders: String = "
             "FileAccess.get_file_as_string($folder.path_join(\"" ET_DRIVER_INPUT "\"))\n"
             "    driver__in = Array($orders.replace(\"\\n\", \" \").split(\" \", false))\n"
             "    driver__in.reverse()\n"
             "    driver__out = FileAccess.open($folder.path_join(\"" ET_DRIVER_OUTPUT
             "\"), FileAccess.WRITE)\n"
             "    driver__answers.resize($1)\n"
             "    driver__folder = $folder\n"
             "    driver__m = Node.new()\n"
             "    driver__run()\n"
             "    driver__m.free()\n"
             "    driver__out.close()",
             et_text(w, "%d", w->program->plan->n_conditions));
    et_print_functions(w, w->program->driver, ET_ROLE_ACTION, ET_ROLE_HOOK, "$1");
    et_print_functions(w, w->program->driver, ET_ROLE_PRIVATE, ET_ROLE_PRIMITIVE, "$1");
    et_end_file(w, DRIVER);
}

bool et_gd_run(const char *const *folders, EtDiagnostics *problems)
{
    g_autoptr(GPtrArray) command = et_tool_command("GODOT", "godot", problems);
    g_autofree char *script = g_build_filename(folders[0], "verify-runner.gd", NULL);
    if (!command || !et_file_write(script, runner, -1, problems))
        return false;
    /* Without fonts to prepare, Godot starts in less than half the time. */
    et_tool_add(command, (const char *[]){"--headless", "--text-driver", "Dummy", NULL});
    et_tool_add(command, (const char *[]){"-s", script, "--", NULL});
    et_tool_add(command, folders);
    g_autofree char *output = NULL;
    if (!et_tool_run(command, folders[0], &output, problems))
        return false;
    /* Godot's exit status is 0 even after an error in a script. */
    const char *failure = strstr(output, "SCRIPT ERROR");
    if (failure) {
        g_autofree char *start =
            g_utf8_substring(failure, 0, MIN(g_utf8_strlen(failure, -1), 2000));
        et_report(problems, ET_ERROR, 0, _("Godot could not run the script:\n%s"), start);
    }
    return !failure;
}
