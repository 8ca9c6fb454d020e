# The solo game. docs/architecture.md explains each key.
roles:
  lead: [Boiler Oni, Lacquer Guard, Squid Scribe, Tongue Thief, Wick Bride, Wire Spider, Mirror Geisha,
         Hungry Ghost, Pale Conductor, "Clockmaker's Widow", Drowned Ferryman]
  helper: [Paper Second, Needle Nun, Soot Imp]
  minion: [Geta Swarm, Gutter Lantern]
line_ups:
  - [lead]
  - [lead]
  - [lead, helper]
  - [lead, helper]
  - [lead, minion]
  - [lead, minion, minion]
  - [minion, minion, minion, helper]
tempered: 0.3
tempers: [aggressive, tactical]
objectives:
  - {}
  - {}
  - {}
  - {foes: 2, keys: {objective: {defeat: LEAD}}}
  - {keys: {objective: {defeat: LEAD, beats: 4}}}
grounds:
  - where: behind the noodle stalls
    keys: {notes: 'Something has been at the bins, and it has not finished eating.'}
  - where: on the cinder road
    keys: {notes: 'Warm prints lead out of the ash, and circle back behind you.', blood: 4}
  - where: in the calligrapher's attic
    keys: {notes: 'The characters on the wall are still wet, and there is one door.', cornered: true}
  - where: on the last tram
    keys: {notes: 'The lamps gutter one by one, from the far end of the car.', blood: 2}
  - where: under the blood moon
    keys: {notes: Tonight every advantage counts., extraordinary: true, blood: 4}
  - where: at the ferry stage
    keys: {notes: 'The boat is coming, if you can last.'}
    objectives: [{foes: 2, keys: {objective: {survive: 5}}}]

# A foe that the player names starts from the sheet for its behaviour.
drafts:
  aggressive: {role: elite, stars: 2, intensity: 3, hitPoints: 40, abilityScores: {strength: 16}}
  defensive: {role: elite, stars: 2, intensity: 2, hitPoints: 40, armorClass: 15}
  tactical: {role: elite, stars: 2, intensity: 2, hitPoints: 40, style: caster}
  skittish: {role: elite, stars: 2, intensity: 2, hitPoints: 50, armorClass: 12}
  pack: {role: minion, stars: 1, intensity: 1, abilityScores: {strength: 6, dexterity: 6}}

rivals:
  - name: Little Hachi
    temperament: All bluster, and eight years old for a century.
    trick: He hides behind a crowd of old sandals.
    foes: [{based_on: Soot Imp, name: Little Hachi, says: {opens: This is my alley!, wins: And stay out!}}, {based_on: Geta Swarm, count: 2}]
  - name: Stoker Goro
    temperament: Slow to anger, and slower to stop.
    trick: Blades barely mark him, but he listens.
    foes: [{based_on: Boiler Oni, name: Stoker Goro, says: {opens: I am on my break., hurt: Nobody ever asked me that., wins: Back to work.}}]
  - name: Clerk Sumi
    temperament: Exact, and easily offended.
    trick: Her ink spoils your Strikes.
    foes: [{based_on: Squid Scribe, name: Clerk Sumi, says: {opens: You have the wrong form., hurt: That is not procedure., wins: Denied.}}]
  - name: Captain Urushi
    temperament: Loyal to a house that fell long ago.
    trick: Armour, and a second who keeps you outnumbered.
    foes: [{based_on: Lacquer Guard, name: Captain Urushi, says: {opens: My lord is not receiving., hurt: He will return., wins: The gate is kept.}}, {based_on: Paper Second}]
  - name: O-Roso
    temperament: Tender, jealous, and alight.
    trick: Her touch keeps burning, and her maid lunges if you ignore her.
    foes: [{based_on: Wick Bride, name: O-Roso, says: {opens: "Who is she?", hurt: You never loved me., wins: Mine.}}, {based_on: Needle Nun}]
  - name: The Operator
    temperament: She has heard everything that you ever said.
    trick: One clean hit tangles every roll that you make.
    foes: [{based_on: Wire Spider, name: The Operator, says: {opens: Connecting you now., hurt: There is a fault on the line., wins: Your time is up.}}]
  - name: Lord Shita
    temperament: A collector, with beautiful manners that are not his own.
    trick: He is hard to Strike, and then he takes your voice.
    foes: [{based_on: Tongue Thief, name: Lord Shita, says: {opens: Do say something., hurt: What a phrase. I must have it., wins: Exquisite.}}, {based_on: Gutter Lantern}]
  - name: Kagami
    temperament: She is whatever you bring to her.
    trick: She steals a beat, and you have only six.
    foes: [{based_on: Mirror Geisha, name: Kagami, says: {opens: There you are., hurt: You are hurting us., wins: Now I will go out and you stay in.}}, {based_on: Paper Second}]
  - name: Inspector Shiro
    temperament: He has never raised his voice.
    trick: Fear of him puts every roll at 13.
    foes: [{based_on: Pale Conductor, name: Inspector Shiro, says: {opens: Papers., hurt: I shall have to report this., wins: Come along quietly.}}]
  - name: The Eleventh Hour
    temperament: She has waited long enough.
    trick: You have five beats, and she wastes none of them.
    foes: [{based_on: "Clockmaker's Widow", name: The Eleventh Hour, says: {opens: You are just in time., hurt: A moment more..., wins: Time.}}, {based_on: Soot Imp}]

lesson:
  fight:
    name: A first scene
    foes: [{based_on: Paper Second, name: Paper Tiger, role: elite, hitPoints: 50, says: {opens: "Rustle. I mean, roar."}}]
  steps:
    - Each intent shows its chance to work. Strike is the plain way to make progress.
    - Read gives you an edge against that creature for the rest of the scene.
    - When you are unsure, ask for a hint. It tells you the best intent, and why.
words:
  Beat: A scene lasts six beats at most. If you have not won by then, the foes have.
  'd10': You roll a d10 and a bonus against a threshold. Missing by up to 3 still works, but it costs you.
  '[Bb]lood': Blood is the party's few dice. One pays for a reroll or a gift.
  '[Cc]omposure': Composure is what hits wear down. At 0, the next clean hit is a wound.

test: {ruling: roll, example: akane dex hard}
growth: {rest: adventure}
