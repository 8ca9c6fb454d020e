# The foes of solo fights. Each has one idea, which its `notes` tell the player. Their numbers are
# for one level 2 hero, and are fitted to the real one before each fight.
system: arkanthia
conditions:
  Enmeshed: {no_move: true, setback: dodge, turns: 2}
  Envenomed: {damage: 1, turns: 4}
  Sand-blind: {dice: {attack: -6}, turns: 2}
  Hamstrung: {no_move: true, turns: 1}
  Battle-mad: {dice: {damage: 1}, turns: 2}
  Gorged: {heal: 2, turns: 2}
  On guard: {dice: {dodge: 7}, turns: 1}

sheets:
  # These can carry a fight alone.
  - name: Netter
    notes: One throw of the net pins you for two turns. After that she has only a short fork.
    <<: &plain {level: 2, strength: 5, dexterity: 5, constitution: 5}
    weapons:
      - {name: net, kind: thrown, skill: 14, damage: d4, reach: 5, ammo: 1, effect: Enmeshed}
      - {name: fork, kind: one-handed, skill: 11, damage: d4}
    says: {opens: Stand just there., hurt: This fish has teeth., wins: Landed.}
  - name: Pikeman
    notes: His pike reaches three metres, so running at him gives him the first blow. Make him come to you.
    <<: *plain
    dexterity: 3
    weapons: [{name: pike, kind: two-handed, skill: 12, damage: d6, reach: 3}]
    says: {opens: Mind the point., hurt: Too close!, wins: Drill wins.}
  - name: Arbalester
    notes: Three heavy bolts, slowly loaded. He cannot shoot with you beside him.
    <<: *plain
    initiative: 15
    weapons: [{name: crossbow, kind: bow, skill: 13, damage: d8, ammo: 3}]
    says: {opens: Run if you like. It helps me aim., hurt: "Wait, I am winding!", wins: "One bolt, one bill."}
  - name: Duellist
    notes: After each hit of hers she is almost untouchable for a turn. Strike after she misses.
    <<: *plain
    dexterity: 8
    hp: 12
    weapons: [{name: rapier, kind: one-handed, skill: 10, damage: d4, effect: On guard}]
    says: {opens: To first blood. Or last., hurt: A touch. I admit it., wins: Do practise.}
  - name: Berserker
    notes: Each hit feeds his fury and adds a damage die. Step away until it cools.
    <<: *plain
    dexterity: 2
    behavior: aggressive
    weapons: [{name: axe, kind: one-handed, skill: 11, damage: d4, effect: Battle-mad}]
    says: {opens: Finally!, hurt: More!, flees: The red is going out of it., wins: "Is that all?"}
  - name: Fen Adder
    notes: Its bite goes on hurting for four turns, but it crawls. Never let it strike first.
    <<: *plain
    range: 3
    hp: 12
    weapons: [{name: fangs, kind: fist, skill: 13, damage: d2, effect: Envenomed}]
    says: {opens: lifts its head and hisses., hurt: knots and thrashes., wins: slides back into the reeds.}
  - name: Tusker
    notes: It covers ten metres a turn and bowls you over. You cannot outrun it, so be ready for it.
    <<: *plain
    range: 10
    initiative: 13
    behavior: aggressive
    weapons: [{name: tusks, kind: fist, skill: 9, damage: d4, effect: knock down}]
    says: {opens: paws the ground., hurt: squeals with rage., flees: crashes off through the brush., wins: snorts and trots away.}
  - name: Sandthrower
    notes: Two fistfuls of sand, and each ruins your aim for two turns. Back off while you are blind.
    <<: *plain
    dexterity: 7
    weapons:
      - {name: sand, kind: thrown, skill: 15, damage: d2, reach: 4, ammo: 2, effect: Sand-blind}
      - {name: shiv, kind: one-handed, skill: 11, damage: d4}
    says: {opens: "Fair fight? Of course.", hurt: "Now who is cheating?", wins: "Something in your eye?"}
  - name: Peat Wight
    notes: Very tough, very slow. You get two turns to its one, so hit it and keep out of reach.
    <<: *plain
    dexterity: 1
    range: 2
    initiative: 21
    hp: 30
    weapons: [{name: cold hands, kind: fist, skill: 14, damage: 2d4}]
    says: {opens: Stay. Everyone stays., hurt: I felt that. How long it has been., wins: Down into the brown water.}
  - name: Harrier
    notes: She has three javelins and then nothing. Outlast them, or close before she throws.
    <<: *plain
    dexterity: 7
    hp: 13
    weapons: [{name: javelin, kind: thrown, skill: 12, damage: d6, reach: 10, ammo: 3}]
    says: {opens: Three is plenty., hurt: Should have brought four., wins: I want those back.}
  - name: Headsman
    notes: One slow, huge swing. Watch the count, and be out of reach when his turn comes.
    <<: *plain
    dexterity: 2
    initiative: 22
    range: 3
    weapons: [{name: great axe, kind: two-handed, skill: 11, damage: d10}]
    says: {opens: It is nothing personal., hurt: Now it is personal., wins: Next.}
  - name: Marsh Leech
    notes: Each bite heals it for two turns. Trading blows loses.
    <<: *plain
    range: 3
    dexterity: 2
    weapons: [{name: mouth, kind: fist, skill: 13, damage: d4, effect: Gorged}]
    says: {opens: rears up blindly., hurt: shrinks like a wet glove., wins: "drops off, full."}

  # These make an ally worse to face.
  - name: Herbwife
    notes: She wakes whoever you fell. Fell her first.
    <<: &helper {level: 1, strength: 3, dexterity: 5, constitution: 3, hp: 7}
    medicine: 17
    weapons: [{name: sickle, kind: one-handed, skill: 9, damage: d3}]
    says: {opens: Nobody dies unless I say so., hurt: Mind an old woman!, wins: I could look at that for a fee.}
  - name: War Dog
    notes: Its grip stops you moving, so that its master can catch up.
    <<: *helper
    range: 9
    weapons: [{name: jaws, kind: fist, skill: 12, damage: d2, effect: Hamstrung}]
    says: {opens: bays., hurt: "whines, and comes on.", wins: "stands over you, wagging."}
  - name: Stone Boy
    notes: He stays far back and pelts you. Every turn that you spend elsewhere is a free throw.
    <<: *helper
    behavior: skittish
    weapons: [{name: stones, kind: thrown, skill: 12, damage: d3, reach: 11}]
    says: {opens: Bet I can hit you from here., hurt: Ow! I am telling!, flees: It was not me!, wins: Right on the ear!}

  # These come in numbers.
  - name: Barrow Rat
    notes: Frail and many. They all run when their leader falls.
    <<: &small {level: 1, strength: 1, dexterity: 6, constitution: 4, hp: 4}
    behavior: pack
    weapons: [{name: teeth, kind: fist, skill: 10, damage: d3}]
    says: {opens: chitters., flees: bolts for its hole., wins: starts on your pack.}
  - name: Conscript
    notes: He is slow and unwilling. Keep moving, and meet them one at a time.
    <<: *small
    hp: 7
    range: 3
    weapons: [{name: hayfork, kind: one-handed, skill: 9, damage: d4}]
    says: {opens: I was told there would be soup., hurt: Nobody mentioned this., wins: "Can I go home now?"}
