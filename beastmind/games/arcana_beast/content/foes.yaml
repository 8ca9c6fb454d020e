# The foes of solo fights. Each has one idea, which its `notes` tell the player. Their numbers are
# for one Stage 1 partner, and are fitted to the real one before each fight.
system: arcana-beast
conditions:
  Webbed: {no_move: true, setback: dodge, turns: 2}
  Smouldering: {damage: 2, turns: 3}
  Drowsy: {setback: attacks, turns: 3}
  Bleeding: {damage: 1, dice: {dodge: -1}, turns: 3}
  Frenzied: {boost: melee, setback: dodge, turns: 3}
  Curled: {boost: dodge, heal: 2, turns: 2}
  Rusted: {dice: {melee: -3}, turns: 3}
  Dazzled: {dice: {ranged: -3}, turns: 3}
  Frozen: {no_action: true, turns: 2, once: true}
  Scented: {dice: {dodge: -2}, turns: 2}

sheets:
  # These can carry a fight alone.
  - name: Shellback
    notes: Its shell takes 2 off every hit, so small blows are wasted. Make each one count.
    <<: &plain {stage: 1, brawn: 2, endurance: 3, agility: 2, spirit: 2, technique: 2}
    element: water
    qualities: [{name: Shell, effect: armor 2}]
    says: {opens: Knock all you like., hurt: That one went through., wins: Nobody home for you.}
  - name: Mendmoss
    notes: It regrows 2 HP a turn. Save your best attacks, and use them one after another.
    <<: *plain
    element: nature
    qualities: [{name: Regrowth, effect: regenerate 2}]
    says: {opens: I have all season., hurt: A hard pruning., wins: Everything comes back. Except you.}
  - name: Sipper
    notes: Its bites heal it. Every attack of its that you spoil is damage twice over.
    <<: *plain
    element: insect
    brawn: 3
    qualities: [{name: Thirst, effect: drain, applies_to: melee}]
    says: {opens: Just a taste., hurt: You are spilling it!, wins: Delicious.}
  - name: Lullamoth
    notes: Its song spoils your attacks for three turns. Encourage wakes you.
    <<: *plain
    element: insect
    technique: 4
    spirit: 3
    specials: [{name: Lullaby, rank: 2, range: ranged, effect: Drowsy}]
    says: {opens: You look so tired., hurt: Hush. Hush!, wins: Sleep well.}
  - name: Orbweaver
    notes: Its web holds you still and easy to hit. Get free before the bite.
    <<: *plain
    element: insect
    technique: 3
    spirit: 3
    behavior: tactical
    specials: [{name: Cast Web, rank: 2, range: ranged, effect: Webbed}]
    says: {opens: Do come in., hurt: My legs! I need all of those., wins: For later.}
  - name: Cinderwisp
    notes: Frail and very hard to hit, and its sparks keep burning. One sure blow beats three hopeful ones.
    <<: *plain
    element: fire
    brawn: 1
    endurance: 1
    agility: 5
    technique: 3
    specials: [{name: Kindle, rank: 1, range: ranged, effect: Smouldering}]
    says: {opens: Catch me!, hurt: Not fair!, wins: Pretty ashes.}
  - name: Eggwife
    notes: She keeps hatching Nippers. They are not the problem, so go for her.
    <<: *plain
    element: insect
    specials: [{name: Hatch, rank: 1, range: self, effect: summon Nipper}]
    says: {opens: 'Children, we have company.', hurt: Not in front of the eggs!, wins: Supper is served.}
  - name: Twinfang
    notes: It attacks twice a turn, so whatever helps your Dodge helps twice.
    <<: *plain
    element: draco
    brawn: 1
    technique: 3
    actions: 2
    says: {opens: "We saw you first. No, I did.", hurt: "Your fault. No, yours.", wins: We agree at last.}
  - name: Rustmite
    notes: Its touch takes three dice off your melee. Attack from range until that wears off.
    <<: *plain
    element: stone
    brawn: 3
    spirit: 4
    specials: [{name: Corrode, rank: 2, range: melee, effect: Rusted}]
    says: {opens: What shiny claws., hurt: "Still sharp? Odd.", wins: It all flakes away.}
  - name: Glarefly
    notes: Its flash takes three dice off your ranged attacks, and it flies off. Catch it and stay Close.
    <<: *plain
    element: electric
    agility: 3
    technique: 3
    qualities: [Flight]
    specials: [{name: Flash, rank: 2, range: ranged, effect: Dazzled}]
    says: {opens: Look at me!, hurt: Stop looking at me!, wins: Dazzling as ever.}
  - name: Anglermaw
    notes: Its lure drags you off any good ground, and into its jaws. Do not waste a turn on taking position.
    <<: *plain
    element: water
    brawn: 3
    agility: 1
    technique: 3
    specials: [{name: Lure, rank: 2, range: ranged, effect: [pull, daze]}]
    says: {opens: Follow the light., hurt: "The bait bites?", wins: Hooked.}
  - name: Gustling
    notes: It blows you away and changes zone at will. Chasing it loses, so use range.
    <<: *plain
    agility: 3
    endurance: 2
    technique: 3
    qualities: [Flight, {name: Downdraught, effect: push}]
    says: {opens: Keep up!, hurt: Winded!, wins: Blown away.}
  - name: Fusetail
    notes: From round 4 it can go off, once, for huge damage. Finish it first, or be ready to Dodge.
    <<: *plain
    element: fire
    brawn: 1
    zero_power: {name: Bang, rank: 4, range: ranged, effect: damage 6, trigger: round 4}
    says: {opens: Four. Three..., hurt: Careful! Careful!, wins: "Was that too loud?"}
  - name: Chrysalid
    notes: Harmless now, but in round 3 it evolves. Spend everything early.
    <<: *plain
    stage: 0
    element: insect
    brawn: 1
    endurance: 5
    evolutions: [{name: Imago, stage: 2, brawn: 4, agility: 3, trigger: round 3}]
    says: {opens: Give me a moment., hurt: I am not ready!, wins: Worth the wait.}
  - name: Grudgeboar
    notes: Below half HP it has one terrible charge. Take it from half to nothing in one turn.
    <<: *plain
    element: brawl
    endurance: 4
    agility: 1
    zero_power: {name: Payback, rank: 4, range: melee, effect: damage 4, trigger: below half hp}
    says: {opens: Go on. Start something., hurt: Now I am cross., wins: We are even.}
  - name: Bubblenewt
    notes: It starts behind a bubble that soaks up 8. Pop that with plain attacks, and keep your Specials.
    <<: *plain
    element: water
    endurance: 2
    agility: 3
    technique: 3
    qualities: [{name: Bubble, effect: shield 8}]
    says: {opens: Cannot touch me., hurt: My bubble!, wins: Pop.}
  - name: Frostgaze
    notes: Once in a fight, its stare takes your Action for two turns. Encourage thaws you.
    <<: *plain
    element: frost
    technique: 4
    specials: [{name: Stare, rank: 2, range: ranged, effect: Frozen}]
    says: {opens: Hold still., hurt: You made me blink., wins: A fine statue.}
  - name: Quillshrike
    notes: It shoots across zones and climbs for the High Ground. Take Cover, or get there first.
    <<: *plain
    endurance: 2
    agility: 3
    technique: 4
    spirit: 4
    behavior: tactical
    specials: [{name: Long Quill, rank: 1, range: long, effect: damage 1}]
    says: {opens: I can see you from here., hurt: Too close!, wins: Pinned.}
  - name: Delver
    notes: It hits hard, but bolts below half HP. You only have to frighten it.
    <<: *plain
    element: stone
    brawn: 3
    technique: 3
    endurance: 5
    agility: 4
    behavior: skittish
    qualities: [Burrowing]
    says: {opens: Off my roof!, hurt: I do not like this., flees: "Down, down, down!", wins: And stay off.}
  - name: Ragehorn
    notes: Its frenzy Boosts its blows and drops its guard. That is the moment to strike.
    <<: *plain
    element: brawl
    brawn: 3
    agility: 3
    behavior: aggressive
    specials: [{name: See Red, rank: 1, range: self, effect: Frenzied, targets: self}]
    says: {opens: MOVE., hurt: GOOD. AGAIN., flees: ENOUGH., wins: TOLD YOU.}
  - name: Razorreed
    notes: Its cuts keep bleeding and slow your Dodge. The longer this lasts, the worse it gets.
    <<: *plain
    element: nature
    technique: 3
    spirit: 4
    specials: [{name: Paper Cut, rank: 2, range: ranged, effect: Bleeding}]
    says: {opens: You will hardly feel it., hurt: Bent. Not broken., wins: It all adds up.}
  - name: Fogdancer
    notes: Each hit of its Special wraps it in mist. Strategize sees through that.
    <<: *plain
    element: frost
    agility: 3
    technique: 3
    spirit: 4
    specials: [{name: Veil Step, rank: 1, range: ranged, effect: [damage 1, smoke]}]
    says: {opens: "Am I here?", hurt: Apparently I was there., wins: I was never here.}
  - name: Stormjar
    notes: Your sixes charge it. At Gauge 4 it evolves, so a great pool of dice has a price.
    <<: *plain
    element: electric
    technique: 3
    evolutions: [{name: Stormjar Uncorked, stage: 2, technique: 4, heals: 4, trigger: gauge 4}]
    says: {opens: Shake me. I dare you., hurt: A crack..., wins: Clear skies.}
  - name: Wiltcap
    notes: Its spores halve your damage for a turn. Cure that, or use the turn for something else.
    <<: *plain
    element: nature
    endurance: 4
    technique: 3
    specials: [{name: Wilt, rank: 2, range: ranged, effect: [sap, slow]}]
    says: {opens: Breathe in., hurt: You bruised my cap., wins: Good compost.}
  - name: Millstone
    notes: It winds up one crushing blow and then loses a turn. Live through that, and hit back for free.
    <<: *plain
    element: stone
    brawn: 3
    endurance: 5
    agility: 1
    behavior: aggressive
    specials: [{name: Grind, rank: 1, range: melee, effect: overcharge}]
    says: {opens: Slow. But fine., hurt: Chipped., flees: Rolling on., wins: Flour.}
  - name: Pillbug
    notes: When hurt it curls up to heal and Dodge. Do not throw your Specials at the ball.
    <<: *plain
    element: insect
    brawn: 3
    spirit: 3
    specials: [{name: Roll Up, rank: 1, range: self, effect: Curled}]
    says: {opens: I would rather not., hurt: Going in now., wins: "Is it over?"}

  # These make an ally worse to face.
  - name: Pollen Nurse
    notes: It heals its allies. Nothing stays hurt until it is down.
    <<: &helper {stage: 0, brawn: 1, endurance: 2, agility: 2, spirit: 3, technique: 2}
    element: nature
    specials: [{name: Sweet Dust, rank: 1, range: ranged, effect: heal 5}]
    says: {opens: "Who is poorly?", hurt: "Who nurses the nurse?", wins: All better.}
  - name: Gatecrab
    notes: It puts shields on its allies, and has none of its own.
    <<: *helper
    element: water
    specials: [{name: Lend a Shell, rank: 1, range: ranged, effect: shield 5}]
    says: {opens: "Behind me, all of you.", hurt: Should have kept one., wins: Gate shut.}
  - name: Warfrog
    notes: Its drumming Boosts an ally's every roll. Silence the drum.
    <<: *helper
    element: water
    specials: [{name: War Drum, rank: 1, range: ranged, effect: power transfer}]
    says: {opens: "And a one, and a two!", hurt: Lost the beat!, wins: Big finish!}
  - name: Tracehound
    notes: Its mark takes two dice off your Dodge, and its friends do the rest.
    <<: *helper
    technique: 3
    specials: [{name: Mark, rank: 2, range: ranged, effect: Scented}]
    says: {opens: Over here! Found one!, hurt: yelps., wins: Good dog. Good dog.}
  - name: Mournhound
    notes: When an ally falls it has one dreadful howl. Deal with it first.
    <<: *helper
    element: frost
    zero_power: {name: Keening, rank: 5, range: ranged, effect: damage 5, trigger: ally down}
    says: {opens: Harm none of mine., hurt: Better me than them., wins: No one to mourn today.}
  - name: Dewkeeper
    notes: It washes conditions off its allies. Your tricks are wasted while it stands.
    <<: *helper
    element: water
    specials: [{name: Rinse, rank: 1, range: ranged, effect: [cure, heal 2]}]
    says: {opens: Such a mess., hurt: I am leaking., wins: Spotless.}

  # These come in numbers.
  - name: Nipper
    notes: Frail, but a pack flanks you. They all run when their leader falls.
    <<: &small {stage: 0, brawn: 1, endurance: 1, agility: 2, spirit: 1, technique: 2, hp: 4}
    behavior: pack
    brawn: 2
    says: {opens: Ankles! Ankles!, flees: Scatter!, wins: "We did it? We did it!"}
  - name: Spitgrub
    notes: It keeps its distance and spits. Weak, but it never stops unless you make it.
    <<: *small
    element: insect
    technique: 3
    agility: 1
    says: {opens: Ptoo., hurt: Rude., wins: Ptoo!}
  - name: Clingburr
    notes: It hardly hurts, but it holds you in place for the others.
    <<: *small
    element: nature
    technique: 3
    specials: [{name: Cling, rank: 1, range: ranged, effect: slow}]
    says: {opens: "Hug?", hurt: Still hugging., wins: Best friends.}
