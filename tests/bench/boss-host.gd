extends "res://boss.gd"
## The generated boss with its actions and conditions, and the interface of peers/boss.gd.

var sees_player: bool = false
var distance: float = 0.0
var player_x: float = 0.0
var noted: int = 0


func wall() -> void:
	dispatch(Event.WALL)


func animation_finished() -> void:
	dispatch(Event.ANIMATION_FINISHED)


func _action_play(clip: String) -> void:
	_note(clip)


func _action_strike(power: float) -> void:
	_note(power)


func _action_fire(angle: float) -> void:
	_note(angle)


func _action_show_shield(visible: bool) -> void:
	_note(visible)


func _action_music(track: String) -> void:
	_note(track)


func _action_drop_loot() -> void:
	_note("loot")


func _condition_sees_player() -> bool:
	return sees_player


func _condition_distance() -> float:
	return distance


func _condition_player_x() -> float:
	return player_x


func _note(value: Variant) -> void:
	noted = (noted * 31 + hash(value)) & 0xFFFFFFFF
