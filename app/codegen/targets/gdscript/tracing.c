/* The trace file, and the primitives that write to it. */

#include "codegen/targets/gdscript/gdscript.h"

const char et_gd_trace_fields[] =
    "@export_group(\"Trace\", \"trace_\")\n"
    "## The file to trace to from the start, such as user://game.trace. Empty for none.\n"
    "@export var trace_path: String = \"\"\n"
    "## What this instance is called in the trace. Empty for its path in the scene tree.\n"
    "@export var trace_name: String = \"\"\n\n"
    "var _trace_file: FileAccess = null\n"
    "var _trace_line: String = \"\"";

const char et_gd_open_trace[] =
    "## Writes a line to a file for each input from now on. Instances may share a file: the first "
    "in a\n"
    "## run of the game empties it.\n"
    "func open_trace($path: String, $instance: String = \"\") -> Error:\n"
    "    var $files: Dictionary = Engine.get_meta(&\"etape_traces\", {})\n"
    "    var $key: String = ProjectSettings.globalize_path($path).simplify_path()\n"
    "    if not $files.has($key):\n"
    "        var $file: FileAccess = FileAccess.open($path, FileAccess.WRITE)\n"
    "        if not $file:\n"
    "            var $error: Error = FileAccess.get_open_error()\n"
    "            push_error(\"Cannot write the trace %s: %s\" % [$path, error_string($error)])\n"
    "            return $error\n"
    "        $files[$key] = $file\n"
    "        Engine.set_meta(&\"etape_traces\", $files)\n"
    "    _trace_file = $files[$key]\n"
    "    trace_name = $instance\n"
    "    if trace_name.is_empty():\n"
    "        trace_name = str(get_path()) if is_inside_tree() else str(get_instance_id())\n"
    "    return OK";

const char et_gd_close_trace[] = "## Stops this instance's tracing.\n"
                                 "func close_trace() -> void:\n"
                                 "    _trace_file = null\n"
                                 "    _trace_line = \"\"";

const EtPrimitive et_gd_trace_primitives[] = {
    {"trace_text", "if _trace_file:\n    _trace_line += $value"},
    {"trace_whole", "if _trace_file:\n    _trace_line += str($value)"},
    {"trace_float", "if _trace_file:\n"
                    "    if is_finite($value):\n"
                    "        _trace_line += JSON.stringify($value, \"\", false, true)\n"
                    "    elif is_nan($value):\n"
                    "        _trace_line += '\"NaN\"'\n"
                    "    else:\n"
                    "        _trace_line += '\"Infinity\"' if $value > 0.0 else '\"-Infinity\"'"},
    {"trace_instance", "if _trace_file:\n    _trace_line += JSON.stringify(trace_name)"},
    {"trace_flush", "if _trace_file:\n"
                    "    # Tracing that began inside an action has missed the start of the line.\n"
                    "    if _trace_line.begins_with('{\"input\":'):\n"
                    "        _trace_file.store_string(_trace_line)\n"
                    "        _trace_file.flush()\n"
                    "    _trace_line = \"\""},
    {0},
};
