# A set-piece on a countdown, with a guest to protect, a condition and two events.
system: blood-aria
name: The mooring mast
notes: The airship casts off in five beats, with the ward's blood tithe in its hold.
conditions:
  Scalded: {damage: 1, setback: strike, turns: 2}
party: [Akane, Gen, Suzu]
allies:
  - {name: Rigger Nao, level: 1, stats: {strength: 10, dexterity: 14, constitution: 10, intelligence: 13, wisdom: 11, charisma: 9}}
objective: {protect: Rigger Nao}
foes:
  - name: Captain Ibara
    role: boss
    stars: 4
    intensity: 4
    progress: 9
    objective: Cut the gas line before she casts off
    countdown: 5
    grudgeMoment: The Admiralty left her first crew to burn
    behavior: tactical
  - {name: Stoker, count: 2, role: minion, intensity: 2, effect: Scalded, behavior: aggressive}
events:
  - {when: beat 3, reinforce: Stoker, text: A hatch bangs open overhead.}
  - {when: Captain Ibara below half hp, damage: {party: 1}, text: She opens the steam valves.}
