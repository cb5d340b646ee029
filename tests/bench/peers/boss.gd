extends Node
## The boss, written directly. It makes the same calls in the same order as boss-host.gd.

# The commonest come first, as match tries them in turn.
enum State {
	WALK, CHASE, LOOK_AROUND, SEARCH, VOLLEY, RUSH, WIND_UP, STRIKE, AIM, RECOVER, STUNNED,
	DORMANT, DYING, DEAD,
}
enum Phase { CALM, ENRAGED, DESPERATE }

const NEVER: int = 1 << 62
const MAX_HP: float = 300.0
const MAX_SHIELD: float = 50.0
const PATROL_RANGE: float = 6.0
const REACH: float = 2.5

var sees_player: bool = false
var distance: float = 0.0
var player_x: float = 0.0
var noted: int = 0

var hp: float = MAX_HP
var shield: float = MAX_SHIELD
var x: float = 0.0
var heading: float = 1.0
var speed: float = 2.0
var fury: float = 1.0
var shots: int = 0

var _state: State = State.DORMANT
var _phase: Phase = Phase.CALM
var _patrol: State = State.WALK
var _shield_up: bool = false
var _random: int = 0

# Instants, in microseconds.
var _now: int = 0
var _entered: int = 0
var _state_due: int = NEVER
var _shield_due: int = NEVER
var _due: int = NEVER

# What a stun interrupted.
var _stunned_state: State = State.WALK
var _stunned_entered: int = 0
var _stunned_due: int = NEVER


func _process(delta: float) -> void:
	update(roundi(delta * 1e6))


func set_seed(value: int) -> void:
	_random = value


func start() -> void:
	_note("sleep")


func update(us: int) -> void:
	_now += us
	if _now >= _due:
		_fire_timers()
	if _shield_up and shield < MAX_SHIELD:
		shield = minf(shield + 2.0 * (us / 1e6), MAX_SHIELD)
	match _state:
		State.WALK:
			x += heading * speed * (us / 1e6)
			if x * heading >= PATROL_RANGE:
				_enter(State.LOOK_AROUND)
			elif sees_player:
				_patrol = _state
				_enter(State.CHASE)
		State.CHASE:
			heading = -1.0 if player_x < x else 1.0
			x += heading * speed * 2.0 * (us / 1e6)
			if not sees_player:
				_enter(State.SEARCH)
			elif distance <= REACH or _now - _entered >= 3_000_000:
				_enter(_pick_attack())
		State.LOOK_AROUND:
			if sees_player:
				_patrol = _state
				_enter(State.CHASE)
		State.SEARCH:
			if sees_player:
				_enter(State.CHASE)
		State.VOLLEY:
			if shots == 5:
				_enter(State.RECOVER)
			elif _now - _entered >= 200_000 * (shots + 1):
				_note((shots - 2) * 0.25)
				shots += 1
		State.RUSH:
			x += heading * speed * 5.0 * (us / 1e6)
			if distance <= 1.0:
				_note(20.0 * fury)
				_enter(State.RECOVER)


func wall() -> void:
	if _state == State.WALK:
		_enter(State.LOOK_AROUND)
	elif _state == State.RUSH:
		_enter(State.RECOVER)


func animation_finished() -> void:
	if _state == State.STRIKE:
		_enter(State.RECOVER)
	elif _state == State.DYING:
		_state = State.DEAD
		_note("loot")


func send_hit(damage: float) -> void:
	if _state == State.DORMANT:
		_enter(State.WALK)
		_note("battle")
		_raise_shield()
	elif _shield_up and damage < shield:
		shield -= damage
	elif _shield_up:
		_break_shield()
	elif _state < State.DORMANT:
		_wound(damage * 2.0 if _state == State.STUNNED else damage)


func _raise_shield() -> void:
	_shield_up = true
	shield = MAX_SHIELD
	_note(true)


func _break_shield() -> void:
	_note(false)
	_shield_up = false
	shield = 0.0
	_shield_due = _now + 6_000_000
	_stunned_state = _state
	_stunned_entered = _entered + 2_000_000
	_stunned_due = _state_due + 2_000_000
	_enter(State.STUNNED)


func _wound(damage: float) -> void:
	hp -= damage
	if hp <= 0.0:
		_shield_due = NEVER
		_begin(State.DYING, "die", NEVER)
		_note("victory")
		return
	if _phase == Phase.CALM and hp <= MAX_HP * 0.6:
		_phase = Phase.ENRAGED
		speed = 3.0
		fury = 1.5
		_note("enraged")
	if _phase == Phase.ENRAGED and hp <= MAX_HP * 0.25:
		_phase = Phase.DESPERATE
		speed = 4.0
		fury = 2.0
		_note("last_stand")


func _pick_attack() -> State:
	_random = (_random + 0x9E3779B9) & 0xFFFFFFFF
	var z: int = ((_random ^ (_random >> 16)) * 0x21F0AAAD) & 0xFFFFFFFF
	z = ((z ^ (z >> 15)) * 0x735A2D97) & 0xFFFFFFFF
	var slam: int = 5 if distance <= REACH else 0
	var roll: int = (z ^ (z >> 15)) % (slam + (2 if _phase == Phase.CALM else 5))
	return State.WIND_UP if roll < slam else State.AIM if roll < slam + 2 else State.VOLLEY


func _enter(state: State) -> void:
	match state:
		State.WALK:
			_begin(state, "walk", NEVER)
		State.CHASE:
			_begin(state, "run", NEVER)
		State.LOOK_AROUND:
			_begin(state, "look", 1_500_000)
		State.SEARCH:
			_begin(state, "search", 4_000_000)
		State.VOLLEY:
			shots = 0
			_begin(state, "cast", NEVER)
		State.RUSH:
			_begin(state, "rush", 1_500_000)
		State.WIND_UP:
			_begin(state, "wind_up", roundi(0.6e6 / fury))
		State.STRIKE:
			_begin(state, "slam", NEVER)
			_note(30.0 * fury)
		State.AIM:
			_begin(state, "aim", 500_000)
		State.RECOVER:
			_begin(state, "pant", roundi(1.2e6 / fury))
		State.STUNNED:
			_begin(state, "stunned", 2_000_000)


func _begin(state: State, clip: String, length: int) -> void:
	_state = state
	_entered = _now
	_state_due = _now + length
	_due = mini(_state_due, _shield_due)
	_note(clip)


# Each fires at its own instant.
func _fire_timers() -> void:
	var end: int = _now
	while _due <= end:
		_now = _due
		if _state_due == _due:
			_time_out()
		else:
			_shield_due = NEVER
			if _phase != Phase.DESPERATE:
				_raise_shield()
		_due = mini(_state_due, _shield_due)
	_now = end


func _time_out() -> void:
	match _state:
		State.LOOK_AROUND:
			heading = -heading
			_enter(State.WALK)
		State.SEARCH:
			_enter(_patrol)
		State.RUSH:
			_enter(State.RECOVER)
		State.WIND_UP:
			_enter(State.STRIKE)
		State.AIM:
			_enter(State.RUSH)
		State.RECOVER:
			_enter(State.CHASE)
		State.STUNNED:
			_state = _stunned_state
			_entered = _stunned_entered
			_state_due = _stunned_due
			if _state <= State.LOOK_AROUND:
				_note(["walk", "run", "look"][_state])


func _note(value: Variant) -> void:
	noted = (noted * 31 + hash(value)) & 0xFFFFFFFF
