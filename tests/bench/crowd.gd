extends SceneTree
## Runs crowds of bosses through the same fight, side by side. For each it prints a name, the
## milliseconds of a frame, and a sum of what its bosses did.

const BOSSES: int = 500
const FRAMES: int = 480
const FRAME_US: int = 16_667
# A squad's turn is so short that few are interrupted by another process.
const SQUAD: int = 10


class Crowd:
	var label: String
	var as_nodes: bool
	var bosses: Array = []
	var turns: Array[int] = []
	var dice := RandomNumberGenerator.new()

	func _init(name: String, path: String, nodes: bool) -> void:
		label = name
		as_nodes = nodes
		dice.seed = 1
		for i: int in BOSSES:
			var boss: Node = load(path).new()
			boss.set_seed(i)
			boss.start()
			boss.send_hit(0.0)
			bosses.append(boss)

	func disturb(boss: Node) -> void:
		match dice.randi() % 200:
			0, 1:
				boss.sees_player = dice.randf() < 0.7
			2, 3, 4:
				boss.distance = dice.randf() * 6.0
				boss.player_x = dice.randf() * 12.0 - 6.0
			5, 6, 7:
				boss.send_hit(dice.randf() * 50.0)
			8:
				boss.wall()
			9, 10, 11, 12:
				boss.animation_finished()

	func run_frame() -> void:
		for boss: Node in bosses:
			disturb(boss)
		var has_physics: bool = bosses[0].has_method("_physics_process")
		for first: int in range(0, BOSSES, SQUAD):
			var squad: Array = bosses.slice(first, first + SQUAD)
			var start: int = Time.get_ticks_usec()
			if as_nodes and has_physics:
				for boss: Node in squad:
					boss._physics_process(FRAME_US / 1e6)
			if as_nodes:
				for boss: Node in squad:
					boss._process(FRAME_US / 1e6)
			else:
				for boss: Node in squad:
					boss.update(FRAME_US)
			turns.append(Time.get_ticks_usec() - start)

	# From the mean of the middle half of the turns, which leaves out those that were interrupted.
	func frame_ms() -> float:
		turns.sort()
		var middle: Array[int] = turns.slice(turns.size() >> 2, -(turns.size() >> 2))
		var total: int = middle.reduce(func(sum: int, turn: int) -> int: return sum + turn)
		return total / 1e3 / middle.size() * BOSSES / SQUAD

	func finish() -> void:
		var results: Array = []
		for boss: Node in bosses:
			results.append([boss.noted, boss.hp, boss.shield, boss.x])
			boss.free()
		print("%s\t%f\t%d" % [label, frame_ms(), hash(results)])


func _initialize() -> void:
	var crowds: Array[Crowd] = [
		Crowd.new("generated update()", "res://boss-host.gd", false),
		Crowd.new("by hand update()", "res://by-hand.gd", false),
		Crowd.new("generated as nodes", "res://boss-host.gd", true),
		Crowd.new("by hand as nodes", "res://by-hand.gd", true),
	]
	for frame: int in FRAMES:
		for crowd: Crowd in crowds:
			crowd.run_frame()
	for crowd: Crowd in crowds:
		crowd.finish()
	quit()
