format: 1
system: arcana-beast
name: The Lantern Road
about: Relight the lighthouse before dawn. Start here.

companions:
  - name: Skerry
    notes: A storm petrel the size of a goat, with opinions.
    stage: 1
    element: water
    classification: Bird
    brawn: 2
    endurance: 3
    agility: 3
    spirit: 2
    technique: 3
    qualities: [Flight]
    specials: [{name: Salt Squall, rank: 1, range: ranged, effect: blind}]
    binder: {name: Pell, agility: 3, technique: 3, stamina: 4, talents: [Stealthy], flaw: Blunt}

scenes:
  harbour:
    title: Gannet Quay
    text: >-
      Forty boats are out after herring, and Harrow Light has not shown for two nights. The fleet
      comes in on the dawn tide, straight over the Teeth, steering for a lamp that is not there.
      The keeper's niece Pell is already on the quay with her petrel and a live coal in a tin.
      "Nobody else will go," she says. "You've time for one thing. Then I'm leaving without you."
    choices:
      - do: Talk the harbourmaster out of her signal flares
        social:
          npc: Harbourmaster Orla
          resistance: wary
          affinity: Aquatic
          flaws: [proud, reckless]
        success:
          text: >-
            Orla unlocks the chest herself. "Brighter than noon for a count of ten. Whatever put
            that lamp out, let it look at these."
          set: flares
        failure: {text: '"Those are for wrecks," says Orla. "Come back when there is one."'}
        go: fork
      - do: Make sense of the keeper's last reports
        test: {stat: technique, difficulty: challenging, helped_by: [Scholar, Tracking]}
        success:
          text: >-
            Between the weather notes: "Grub on the lens, shall remove." Then, "Grub larger."
            Then a sketch of the tower, with the coal hoist marked as a way up.
          set: hoist
        failure: {text: The keeper writes like a crab walking. You give it up.}
        go: fork
      - do: Fill your pack at the smokehouse
        text: You come away with a string of kippers and a pot of something for bruises.
        set: kippers
        item: heal
        go: fork

  fork:
    title: Three Ways North
    text: >-
      At the last cottage the way divides. The cart road goes round by the moor, and takes half the
      night. The cliff path is quick, where it has not fallen into the sea. And the tide is out, so
      there are the sands, where something has been crying since dusk. On the headland, a faint
      green glow swells and fades like breathing. "It's feeding," says Pell. "It's bigger each hour."
    choices:
      - do: Take the cart road, slow and safe
        text: Nothing happens to you for four hours. By the end of them the glow casts shadows.
        set: late
        go: hut
      - do: Take the cliff path
        go: cliffs
      - do: Cross the sands, toward the crying
        go: sands

  cliffs:
    title: The Cliff Path
    text: >-
      The path is a shelf as wide as a plank, and then it is not even that. The wind comes up from
      below, smelling of wet stone.
    choices:
      - do: Work your way along it
        challenge:
          successes: 3
          tests:
            - {do: Jump the gap, stat: agility, helped_by: [Flight, Athletic], risk: 2}
            - {do: Haul the others up by the rope, stat: brawn, helped_by: Athletic, risk: 2}
            - {do: Find the old path by its cairns, stat: technique, helped_by: Tracking}
            - {do: Lean into the wind and keep going, stat: endurance, helped_by: Hardy, risk: 1}
        success:
          text: >-
            You come out above the tower, and see what no one below could: a tear in the grey silk
            that wraps the lamp room, just wide enough.
          set: tear
        failure:
          text: The shelf ends in air. You go back, and round, with skinned knees.
          hp: -2
          set: late
        go: hut
      - do: Think better of it, and take the cart road
        set: late
        go: hut

  sands:
    title: The Sands
    text: >-
      The crying comes from the ribs of an old wreck. Between you and it, the mud blinks. Mudpups,
      three of them, waiting for whatever is in there to tire.
    choices:
      - do: Drive them off
        fight:
          zones: [{name: Mudflat}, {name: Wreck, features: [high ground, cover]}]
          foes: [{based_on: Mudpup, count: 3}]
          critical_moves:
            3: {text: The tide turns., terrain: {Mudflat: [difficult]}}
            6: {text: Another rides in on it., reinforce: Mudpup}
        success: wreck
        failure: {text: You wake above the tideline with the moon much lower., set: late, go: hut}
      - do: Wade round them through the channel
        test: {stat: agility, difficulty: hard, helped_by: [Stealthy, Flight]}
        success: {text: They never turn their heads.}
        failure: {text: You are nipped every step of the way., hp: -5}
        go: wreck

  wreck:
    title: The Wreck of the Marigold
    text: >-
      An otter as long as a rowing boat is wound up in a lost net, sparking with fright. It has
      bitten through half the cords, and will gladly bite through you.
    choices:
      - do: Try to win its trust
        wild:
          beast:
            name: Brack
            stage: 1
            element: electric
            classification: Aquatic
            brawn: 3
            endurance: 2
            agility: 3
            spirit: 2
            technique: 2
            specials: [{name: Live Whiskers, rank: 1, range: melee, effect: daze}]
          temperament: wary
          boost: {name: kippers, needs: kippers}
        success: {text: 'The last cord parts. It looks at the sea, then at you, and follows you.', go: hut}
        flight: {text: It slips the net and pours itself into the channel., go: hut}
        failure: {text: It tears loose by itself and comes at you., set: enraged}
      - do: Leave it, and press on
        unless: enraged
        text: Pell does not speak to you for a mile.
        go: hut
      - do: Defend yourselves
        needs: enraged
        fight:
          zones: [{name: Wreck, features: [high ground, cover]}]
          foes:
            - {name: Otter, stage: 1, element: electric, brawn: 3, endurance: 3, agility: 3,
               spirit: 2, technique: 2, behavior: skittish,
               specials: [{name: Live Whiskers, rank: 1, range: melee, effect: daze}]}
        failure: {set: late}
        go: hut

  hut:
    title: The Keeper's Hut
    text: >-
      Old Tam is on the floor with a splinted leg and a foul temper. "It was the size of my thumb,"
      he says. "I hadn't the heart." He looks your partner over. "That one has more in it than
      you've found. I could show you, if you can bear being shouted at."
    choices:
      - do: Let Tam put you both through it
        test: {stat: spirit, difficulty: hard, who: binder, helped_by: [Empathic, Hardy]}
        stamina: -2
        success:
          text: Somewhere in the shouting you stop giving orders and start listening. It is that simple.
          unlock: 2
        failure: {text: '"No, no, no," says Tam. "Well. Another night."'}
      - do: Sleep by the stove until just before dawn
        text: You wake whole. So, by the look of the sky, does the thing in the tower.
        rest: long
        set: late
        go: stair
      - do: Doze in the tower's porch, where you can keep watch
        rest: unsafe
        test: {stat: endurance, difficulty: hard, helped_by: Hardy}
        success: {text: 'It is bitterly cold, and it is enough.'}
        failure: {text: You wake with silk across your face. They know that you are here., set: heard}
        go: stair
      - do: Go straight up
        go: stair

  stair:
    title: Two Hundred Steps
    text: >-
      The stairwell is furred with grey silk, and things hang in it, folded. One of them opens a
      wing to see if it works.
    choices:
      - do: Fight your way up
        fight:
          zones: [{name: Stair, features: [high ground]}]
          foes:
            - &mothling
              {name: Mothling, count: 2, stage: 1, element: insect, hp: 11, brawn: 2, endurance: 2,
               agility: 2, spirit: 1, technique: 3, behavior: aggressive}
          critical_moves:
            3: {text: Wing dust fills the stairwell., obscure: Stair}
        twists:
          - {needs: heard, text: They drop on you from above., fight: {surprised: party}}
        success: lamp
        failure: dark
      - do: Creep up between the sleepers
        unless: heard
        test: {stat: agility, difficulty: hard, helped_by: Stealthy}
        success: {text: Not a wing stirs.}
        failure: {text: A step creaks. You run the rest with wings at your back., set: followed}
        go: lamp
      - do: Ride up in the coal hoist
        needs: hoist
        text: You arrive black from head to foot, and quite unnoticed.
        go: lamp

  lamp:
    title: The Lamp Room
    extended: true
    text: >-
      It lies curled round the great lens like a cat round a warm pot: a caterpillar thicker than
      a mast, lit green from within by two nights of stolen light. Far out on the black water, you
      can see the first sails. Pell opens her tin. The coal is still red. The grub turns its head.
    choices:
      - do: Take back the light
        fight:
          name: The Gloam Grub
          zones: [{name: Lamp room, features: [cover]}, {name: Gallery, features: [high ground]}]
          foes:
            - {name: Gloam Grub, stage: 1, hp: 19, brawn: 2, endurance: 4, agility: 1, spirit: 2,
               technique: 4, behavior: tactical,
               specials: [{name: Silk Lash, rank: 1, range: ranged, effect: slow}]}
          critical_moves:
            3: {text: It spins. The room fills with drifting silk., terrain: {Lamp room: [cover, difficult]}}
        twists:
          - needs: late
            text: It has had hours to feed, and one of its brood has hatched beside it.
            fight: {foes: [{<<: *mothling, name: Firstborn, count: 1, hp: 11}]}
          - needs: followed
            text: A mothling bursts through the trapdoor behind you.
            fight: {foes: [{<<: *mothling, count: 1, hp: 7}]}
          - needs: seasoned
            text: Another clings to the ceiling, drawn by the scent of a seasoned beast.
            fight: {foes: [{<<: *mothling, name: Lurker, count: 1}]}
          - needs: tear
            text: You go in through the torn silk, behind it.
            fight:
              surprised: foes
              environment: [{name: Torn silk, effect: setback, applies_to: dodge, side: foes}]
        success: wings
        failure: dark

  wings:
    title: What Was Inside
    extended: true
    text: >-
      The grub goes still, and for a moment you think that it is over. Then its back splits from
      end to end. What climbs out is wet and crumpled and as wide as the room, and it needs about
      ten breaths to dry. You will not get to catch yours.
    choices:
      - do: Strike one of Orla's flares
        needs: flares
        text: It cannot look at you, and it cannot look away.
        set: dazzled
      - do: Swing the great lens round, and put the coal behind it
        unless: dazzled
        test: {stat: brawn, difficulty: hard, helped_by: [Athletic, Tinkering]}
        success: {text: One red spark becomes a wall of noon., set: dazzled}
        failure: {text: The lens jams. A wing sweeps you into the rail., hp: -2}
      - do: Finish it
        fight:
          name: Gloamwing
          zones: [{name: Lamp room, features: [cover]}, {name: Gallery, features: [high ground]}]
          foes:
            - name: Gloamwing
              stage: 1
              element: insect
              hp: 27
              brawn: 2
              endurance: 4
              agility: 2
              spirit: 2
              technique: 3
              behavior: tactical
              specials: [{name: Stolen Daylight, rank: 1, range: long, effect: blind}]
              evolutions: [{name: Gloamwing in Flight, stage: 2, qualities: [Flight], trigger: gm}]
          critical_moves:
            3: {text: Its wings are dry., evolve: Gloamwing}
            6: {text: It burns the light that it has eaten., element: {Gloamwing: fire}}
            9:
              text: It is going out, and it forgets all caution.
              behavior: {Gloamwing: aggressive}
              environment: {name: Tattered wings, effect: setback, applies_to: dodge, side: foes}
        twists:
          - needs: dazzled
            fight:
              surprised: foes
              environment: [{name: Dazzled, effect: setback, applies_to: ranged, side: foes}]
        success: dawn
        failure: dark

  dawn:
    title: Harrow Light
    text: >-
      It comes apart into a thousand small moths, each carrying one spark out over the sea. Pell
      puts the coal to the wick. The beam swings out, and one after another forty boats lean away
      from the Teeth. Your partner stands in that light a long while, and its shadow on the wall
      is larger than it was.
    unlock: 2
    ending: victory

  dark:
    title: A Bonfire on the Headland
    text: >-
      Pell drags you out by the collar. With the last of the coal she sets fire to her uncle's hut,
      and most of the fleet sees it in time. Six boats are lost, though not their crews. At sunrise
      something vast and green lifts off the tower and flaps away inland.
    ending: defeat
