#pragma once

#include <stddef.h>

#define ET_GD_CONSTANTS "PI TAU INF NAN"

/* The names that a script which extends Node must leave alone, as of Godot 4.6. They are in parts
 * because C limits the length of a string. */
static const char *const et_gd_reserved[] = {
    ET_GD_CONSTANTS,
    /* keywords */
    "and as assert await bool break breakpoint class class_name const continue elif else enum "
    "extends false float for func if in int is match namespace not null or pass preload return "
    "self signal static super trait true var void when while yield",
    /* global functions */
    "abs absf absi acos acosh angle_difference asin asinh atan atan2 atanh bezier_derivative "
    "bezier_interpolate bytes_to_var bytes_to_var_with_objects ceil ceilf ceili char clamp clampf "
    "clampi convert cos cosh cubic_interpolate cubic_interpolate_angle "
    "cubic_interpolate_angle_in_time cubic_interpolate_in_time db_to_linear deg_to_rad "
    "dict_to_inst ease error_string exp floor floorf floori fmod fposmod get_stack hash "
    "inst_to_dict instance_from_id inverse_lerp is_equal_approx is_finite is_inf "
    "is_instance_id_valid is_instance_of is_instance_valid is_nan is_same is_zero_approx len lerp "
    "lerp_angle lerpf linear_to_db load log max maxf maxi min minf mini move_toward nearest_po2 "
    "ord pingpong posmod pow print print_debug print_rich print_stack print_verbose printerr "
    "printraw prints printt push_error push_warning rad_to_deg rand_from_seed randf randf_range "
    "randfn randi randi_range randomize range remap rid_allocate_id rid_from_int64 rotate_toward "
    "round roundf roundi seed sign signf signi sin sinh smoothstep snapped snappedf snappedi sqrt "
    "step_decimals str str_to_var tan tanh type_convert type_exists type_string typeof "
    "var_to_bytes var_to_bytes_with_objects var_to_str weakref wrap wrapf wrapi",
    /* the global names in capitals that would break a script */
    "AABB CCDIK3D FABRIK3D FAILED IP JSON JSONRPC OK OS RID TYPE_BOOL UPNP XRVRS",
    /* the constants of Object and Node */
    "AUTO_TRANSLATE_MODE_ALWAYS AUTO_TRANSLATE_MODE_DISABLED AUTO_TRANSLATE_MODE_INHERIT "
    "CONNECT_APPEND_SOURCE_OBJECT CONNECT_DEFERRED CONNECT_ONE_SHOT CONNECT_PERSIST "
    "CONNECT_REFERENCE_COUNTED DUPLICATE_DEFAULT DUPLICATE_GROUPS DUPLICATE_INTERNAL_STATE "
    "DUPLICATE_SCRIPTS DUPLICATE_SIGNALS DUPLICATE_USE_INSTANTIATION FLAG_PROCESS_THREAD_MESSAGES "
    "FLAG_PROCESS_THREAD_MESSAGES_ALL FLAG_PROCESS_THREAD_MESSAGES_PHYSICS INTERNAL_MODE_BACK "
    "INTERNAL_MODE_DISABLED INTERNAL_MODE_FRONT NOTIFICATION_ACCESSIBILITY_INVALIDATE "
    "NOTIFICATION_ACCESSIBILITY_UPDATE NOTIFICATION_APPLICATION_FOCUS_IN "
    "NOTIFICATION_APPLICATION_FOCUS_OUT NOTIFICATION_APPLICATION_PAUSED "
    "NOTIFICATION_APPLICATION_RESUMED NOTIFICATION_CHILD_ORDER_CHANGED NOTIFICATION_CRASH "
    "NOTIFICATION_DISABLED NOTIFICATION_DRAG_BEGIN NOTIFICATION_DRAG_END "
    "NOTIFICATION_EDITOR_POST_SAVE NOTIFICATION_EDITOR_PRE_SAVE NOTIFICATION_ENABLED "
    "NOTIFICATION_ENTER_TREE NOTIFICATION_EXIT_TREE NOTIFICATION_EXTENSION_RELOADED "
    "NOTIFICATION_INTERNAL_PHYSICS_PROCESS NOTIFICATION_INTERNAL_PROCESS "
    "NOTIFICATION_MOVED_IN_PARENT NOTIFICATION_OS_IME_UPDATE NOTIFICATION_OS_MEMORY_WARNING "
    "NOTIFICATION_PARENTED NOTIFICATION_PATH_RENAMED NOTIFICATION_PAUSED "
    "NOTIFICATION_PHYSICS_PROCESS NOTIFICATION_POSTINITIALIZE NOTIFICATION_POST_ENTER_TREE "
    "NOTIFICATION_PREDELETE NOTIFICATION_PROCESS NOTIFICATION_READY "
    "NOTIFICATION_RESET_PHYSICS_INTERPOLATION NOTIFICATION_SCENE_INSTANTIATED "
    "NOTIFICATION_TEXT_SERVER_CHANGED NOTIFICATION_TRANSLATION_CHANGED NOTIFICATION_UNPARENTED "
    "NOTIFICATION_UNPAUSED NOTIFICATION_VP_MOUSE_ENTER NOTIFICATION_VP_MOUSE_EXIT "
    "NOTIFICATION_WM_ABOUT NOTIFICATION_WM_CLOSE_REQUEST NOTIFICATION_WM_DPI_CHANGE "
    "NOTIFICATION_WM_GO_BACK_REQUEST NOTIFICATION_WM_MOUSE_ENTER NOTIFICATION_WM_MOUSE_EXIT "
    "NOTIFICATION_WM_POSITION_CHANGED NOTIFICATION_WM_SIZE_CHANGED "
    "NOTIFICATION_WM_WINDOW_FOCUS_IN NOTIFICATION_WM_WINDOW_FOCUS_OUT "
    "PHYSICS_INTERPOLATION_MODE_INHERIT PHYSICS_INTERPOLATION_MODE_OFF "
    "PHYSICS_INTERPOLATION_MODE_ON PROCESS_MODE_ALWAYS PROCESS_MODE_DISABLED PROCESS_MODE_INHERIT "
    "PROCESS_MODE_PAUSABLE PROCESS_MODE_WHEN_PAUSED PROCESS_THREAD_GROUP_INHERIT "
    "PROCESS_THREAD_GROUP_MAIN_THREAD PROCESS_THREAD_GROUP_SUB_THREAD",
    /* their methods, signals and properties */
    "_enter_tree _exit_tree _get _get_accessibility_configuration_warnings "
    "_get_configuration_warnings _get_focused_accessibility_element _get_property_list _init "
    "_input _iter_get _iter_init _iter_next _notification _physics_process _process "
    "_property_can_revert _property_get_revert _ready _set _set_property_pinned _shortcut_input "
    "_to_string _unhandled_input _unhandled_key_input _validate_property add_child add_sibling "
    "add_to_group add_user_signal atr atr_n auto_translate_mode call call_deferred "
    "call_deferred_thread_group call_thread_safe callv can_auto_translate can_process "
    "can_translate_messages cancel_free child_entered_tree child_exiting_tree child_order_changed "
    "connect create_tween disconnect duplicate editor_description editor_description_changed "
    "editor_state_changed emit_signal find_child find_children find_parent free get "
    "get_accessibility_element get_auto_translate_mode get_child get_child_count get_children "
    "get_class get_editor_description get_groups get_incoming_connections get_index get_indexed "
    "get_instance_id get_last_exclusive_window get_meta get_meta_list get_method_argument_count "
    "get_method_list get_multiplayer get_multiplayer_authority get_name get_node "
    "get_node_and_resource get_node_or_null get_node_rpc_config get_orphan_node_ids get_owner "
    "get_parent get_path get_path_to get_physics_interpolation_mode "
    "get_physics_process_delta_time get_physics_process_priority get_process_delta_time "
    "get_process_mode get_process_priority get_process_thread_group "
    "get_process_thread_group_order get_process_thread_messages get_property_list "
    "get_scene_file_path get_scene_instance_load_placeholder get_script "
    "get_signal_connection_list get_signal_list get_translation_domain get_tree get_tree_string "
    "get_tree_string_pretty get_viewport get_window has_connections has_meta has_method has_node "
    "has_node_and_resource has_signal has_user_signal",
    "is_ancestor_of is_blocking_signals is_class is_connected is_displayed_folded "
    "is_editable_instance is_greater_than is_in_group is_inside_tree is_multiplayer_authority "
    "is_node_ready is_part_of_edited_scene is_physics_interpolated "
    "is_physics_interpolated_and_enabled is_physics_processing is_physics_processing_internal "
    "is_processing is_processing_input is_processing_internal is_processing_shortcut_input "
    "is_processing_unhandled_input is_processing_unhandled_key_input is_queued_for_deletion "
    "is_unique_name_in_owner move_child multiplayer name notification "
    "notify_deferred_thread_group notify_property_list_changed notify_thread_safe owner "
    "physics_interpolation_mode print_orphan_nodes print_tree print_tree_pretty process_mode "
    "process_physics_priority process_priority process_thread_group process_thread_group_order "
    "process_thread_messages propagate_call propagate_notification property_can_revert "
    "property_get_revert property_list_changed queue_accessibility_update queue_free ready "
    "remove_child remove_from_group remove_meta remove_user_signal renamed reparent replace_by "
    "replacing_by request_ready reset_physics_interpolation rpc rpc_config rpc_id scene_file_path "
    "script script_changed set set_auto_translate_mode set_block_signals set_deferred "
    "set_deferred_thread_group set_display_folded set_editable_instance set_editor_description "
    "set_indexed set_message_translation set_meta set_multiplayer_authority set_name set_owner "
    "set_physics_interpolation_mode set_physics_process set_physics_process_internal "
    "set_physics_process_priority set_process set_process_input set_process_internal "
    "set_process_mode set_process_priority set_process_shortcut_input set_process_thread_group "
    "set_process_thread_group_order set_process_thread_messages set_process_unhandled_input "
    "set_process_unhandled_key_input set_scene_file_path set_scene_instance_load_placeholder "
    "set_script set_thread_safe set_translation_domain set_translation_domain_inherited "
    "set_unique_name_in_owner to_string tr tr_n tree_entered tree_exited tree_exiting "
    "unique_name_in_owner update_configuration_warnings",
    /* the script's own, kept in every style so that users' names need never move */
    "active auto_start auto_update state_changed update_seconds fixed_update_seconds "
    "get_state_node open_trace close_trace trace_path trace_name _announced _spare_update "
    "_spare_fixed_update _state_nodes _find_state_nodes _NODE_PATHS _start_if_due _send_for "
    "_filled _trace_file _trace_line",
    NULL,
};
