# The foes of solo fights. Each has one idea, which its `notes` tell the player. Their numbers are
# for one wanderer, and are fitted to the real one before each fight.
system: blood-aria
conditions:
  Inked: {dice: {strike: -3}, turns: 2}
  Tongue-tied: {dice: {parley: -3, invoke: -3}, turns: 2}
  Scorched: {damage: 1, turns: 3}
  Snared: {no_move: true, setback: all, turns: 2}
  Spellbound: {no_action: true, turns: 1, once: true}
  Fed: {heal: 1, turns: 1}

sheets:
  # These can carry a scene alone.
  - name: Boiler Oni
    notes: A brute, so a Strike needs 16. Talk to it, or use a gift.
    <<: &elite {role: elite, stars: 2, intensity: 2, hitPoints: 40}
    style: brute
    says: {opens: Hit me. I could use the warmth., hurt: Pressure dropping., wins: Into the firebox.}
  - name: Lacquer Guard
    notes: Its armour puts a Strike at 13. Maneuver first, or go round the armour with words.
    <<: *elite
    armorClass: 16
    says: {opens: None pass. It is written on me., hurt: A crack in the finish., wins: None passed.}
  - name: Squid Scribe
    notes: Its ink takes 3 off your Strikes for two beats. Have another intent ready.
    <<: *elite
    effect: Inked
    armorClass: 12
    says: {opens: "Name and business?", hurt: You have blotted the page., wins: Struck from the record.}
  - name: Tongue Thief
    notes: Its hit steals your words and your gifts. Speak early, and Strike afterwards.
    <<: *elite
    effect: Tongue-tied
    style: caster
    says: {opens: What a lovely voice you had., hurt: I have a word for you somewhere., wins: "Nothing to say?"}
  - name: Wick Bride
    notes: Her touch burns for three beats. A reroll that avoids it is blood well spent.
    <<: *elite
    effect: Scorched
    intensity: 3
    says: {opens: "You are late, my love.", hurt: I am guttering., wins: Warm at last.}
  - name: Wire Spider
    notes: Once its wires have you, every roll is worse and you cannot Maneuver. Do that first.
    <<: *elite
    effect: Snared
    armorClass: 15
    says: {opens: I heard you on the line., hurt: Bad connection., wins: Please hold.}
  - name: Mirror Geisha
    notes: Her first clean hit costs you a whole beat, and you have only six.
    <<: *elite
    effect: Spellbound
    style: caster
    says: {opens: "Look. Is that not you?", hurt: "Seven years, for that.", wins: Keep looking.}
  - name: Hungry Ghost
    notes: Each clean hit on you undoes some of your work. Take the safest roll.
    <<: *elite
    effect: Fed
    armorClass: 14
    says: {opens: "Are you going to finish that?", hurt: Emptier still., wins: Still hungry.}
  - name: Pale Conductor
    notes: He is feared, so every roll needs 13. Edge and rerolls are all that you have.
    <<: *elite
    feared: true
    hitPoints: 30
    says: {opens: Tickets., hurt: This is irregular., wins: End of the line.}
  - name: Clockmaker's Widow
    notes: She wins when five beats have run. There is no time to be careful.
    role: boss
    stars: 1
    intensity: 2
    armorClass: 15
    countdown: 5
    objective: Stop the pendulum
    grudgeMoment: He finished every clock but hers
    says: {opens: Five minutes to midnight., hurt: You are making me late., wins: Midnight.}
  - name: Drowned Ferryman
    notes: His grudge is an edge on a Parley, and on everything once you have Read him.
    role: boss
    stars: 2
    intensity: 3
    style: caster
    objective: Pay the fare that he was never paid
    grudgeMoment: His last passenger let him sink
    says: {opens: "One way, or return?", hurt: "You remember that?", wins: "One way, then."}

  # These make an ally worse to face.
  - name: Paper Second
    notes: While it presses you too, you are outnumbered and need 13. Tear it up first.
    role: minion
    stars: 1
    intensity: 1
    says: {opens: rustles into a bow., wins: folds itself away.}
  - name: Needle Nun
    notes: Ignore her for a beat, and her lunge hits like a boss. One success is enough for her.
    role: minion
    stars: 1
    intensity: 3
    abilityScores: {dexterity: 18}
    says: {opens: Do not mind me., wins: A stitch in time.}
  - name: Soot Imp
    notes: A caster, hard to Strike and easy to talk round. Its sparks keep burning.
    role: minion
    stars: 1
    intensity: 1
    style: caster
    effect: Scorched
    says: {opens: "Got a light?", wins: Sweep that up.}

  # These come in numbers.
  - name: Geta Swarm
    notes: Old sandals with one mind. Beat the leader, and the rest clatter off.
    role: minion
    stars: 1
    intensity: 1
    behavior: pack
    abilityScores: {strength: 5, dexterity: 5}
    says: {opens: clatters out of the dark., flees: clatters away., wins: walks all over you.}
  - name: Gutter Lantern
    notes: A coward. It may flee as soon as any of its friends falls.
    role: minion
    stars: 1
    intensity: 2
    behavior: skittish
    abilityScores: {strength: 5, dexterity: 7}
    says: {opens: "Boo?", flees: Lights out!, wins: Boo!}
