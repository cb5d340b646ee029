#pragma once

#include "cli/cli.h"

extern const EtCommand et_run_command, et_check_command, et_test_command, et_prove_command,
    et_export_command, et_layout_command, et_verify_command;

/* For automata. */
extern const EtCommand et_accept_command, et_translate_command, et_equiv_command,
    et_determinize_command, et_minimize_command, et_remove_epsilon_command, et_complete_command,
    et_complement_command, et_union_command, et_intersection_command, et_from_regex_command,
    et_to_regex_command;
