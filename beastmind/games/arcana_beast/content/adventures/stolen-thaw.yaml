format: 1
system: arcana-beast
name: The Stolen Thaw
about: Free the spring from an ice merchant. Harder.

companions:
  - name: Bellows
    notes: A forge toad. Slow to anger, and warm to sit beside.
    stage: 1
    element: fire
    classification: Mineral
    brawn: 3
    endurance: 4
    agility: 2
    spirit: 2
    technique: 2
    qualities: [{name: Anvil Skull, rank: 1, applies_to: melee}]
    specials: [{name: Clinker, rank: 1, range: ranged, effect: block-break}]
    binder: {name: Hanne, brawn: 4, endurance: 3, stamina: 4, talents: [Tinkering], flaw: Stubborn}

scenes:
  village:
    title: Underfell
    text: >-
      It is the ninth of May, and they are burning the furniture. Each spring the Rimehart walks
      down from the pass, and the thaw walks behind her. This year she did not come, and sledges
      of perfect blue ice leave Corvane Dray's icehouse every day for the city. Hanne the smith has
      drawn her own conclusions, and sharpened something. "We go tomorrow," she says.
    choices:
      - do: Spend the day getting ready
        downtime:
          explore:
            text: >-
              Behind the mill you find small cloven tracks, going up to the pass and coming back,
              night after night. You fill a pocket with the miller's salt.
            set: salt
          socialize:
            npc: Widow Aske
            resistance: neutral
            text: >-
              Her son Joren is Dray's foreman. She gives you a pair of mittens for him. "Tell him
              that I know what he is doing," she says, "and that they are wool."
            set: mittens
        go: river
      - do: Go tonight, before word gets ahead of you
        text: You leave by the back of the forge, and no one sees.
        set: unannounced
        go: river

  river:
    title: The Standing River
    text: >-
      The river stopped in the middle of a waterfall. Dray's sledge road runs up the ice, smooth
      and lit and watched. The old pilgrim stair climbs beside the falls, into the wind. High up
      there, something small and white is calling, and nothing answers.
    choices:
      - do: Walk up the sledge road
        go: gate
      - do: Climb the pilgrim stair
        test: {stat: endurance, difficulty: hard, helped_by: [Hardy, Flight]}
        success: {text: You reach the top with feeling in most of your fingers.}
        failure: {text: The wind finds every seam., hp: -4, stamina: -1}
        go: pass
      - do: Stop a sledge, and see what it carries
        fight:
          zones: [{name: Ice, features: [difficult]}, {name: Sledge, features: [high ground, cover]}]
          foes:
            - &hound
              {name: Sledge Hound, count: 2, stage: 1, element: brawl, hp: 11, brawn: 3, endurance: 2,
               agility: 2, spirit: 1, technique: 1, behavior: aggressive}
          critical_moves:
            3: {text: The load shifts and a cloud of snow goes up., obscure: Ice}
        success:
          text: >-
            Under the ice are a carter's coat, a gate pass, and a spare key to something with a
            very large lock.
          set: [pass, key]
          item: heal
        failure: {text: The carter whips up and is gone to raise the alarm., set: alarm}
        go: gate

  pass:
    title: The Empty Shrine
    text: >-
      A calf stands in the shrine where its mother should be, all legs and frost. There is a snare
      wire round one hock. When it sees you it lowers its two inches of antler, and the air creaks.
    choices:
      - do: Try to get near enough to cut the wire
        wild:
          beast:
            name: Sleet
            stage: 1
            element: frost
            classification: Beast
            brawn: 2
            endurance: 2
            agility: 3
            spirit: 3
            technique: 3
            specials: [{name: First Frost, rank: 1, range: ranged, effect: sap}]
          temperament: aggressive
          boost: {name: salt, needs: salt}
        success: {text: It leans its whole cold weight against you., set: calf, go: camp}
        flight: {text: 'It bounds away toward the icehouse, and shows you a way in.', set: vent, go: camp}
        failure: {text: 'It screams, and the scream brings down the cornice and Dray''s hounds.', set: hunted}
      - do: Leave it, and go down behind the icehouse
        unless: hunted
        go: camp
      - do: Turn and face the hounds
        needs: hunted
        fight:
          zones: [{name: Shrine, features: [high ground, cover]}]
          foes: [*hound]
        failure: {set: alarm}
        go: camp

  gate:
    title: Dray's Gate
    text: >-
      The foreman is a big young man with chilblains, who does not look at the icehouse when he
      speaks of it. From inside, very low, comes a sound like a lake cracking.
    choices:
      - do: Ask him whether he sleeps at night
        social:
          npc: Foreman Joren
          resistance: hostile
          boost: {name: his mother's mittens, needs: mittens}
          setback: {name: the alarm, needs: alarm}
          flaws: [blunt, timid]
        success:
          text: >-
            He is quiet for some time. "I'm taking the night shift to the far store," he says.
            "All of them. It'll be an hour." He leaves the wicket open.
          set: alone
          go: vault
        failure: {text: '"Go home," he says, and rings a bell.', set: alarm, go: camp}
      - do: Show the carter's pass, and keep your head down
        needs: pass
        text: He waves you through without looking. He has got good at that.
        go: vault
      - do: Back off into the trees, and look for another way
        go: camp

  camp:
    title: Above the Icehouse
    text: >-
      From the trees you can see all of it: the saw pits, the sheds, and the great door with frost
      growing out round its edges. A fire would be seen. Without one it will be a bad night.
    choices:
      - do: Light a fire, and sleep
        rest: long
        text: In the morning there are twice as many guards.
        set: alarm
        go: sheds
      - do: Huddle round Bellows in the dark
        rest: unsafe
        test: {stat: endurance, difficulty: challenging, helped_by: Hardy}
        success: {text: The toad ticks like a stove all night.}
        failure: {text: Someone coughs until a lantern turns your way., set: alarm}
        go: sheds
      - do: Catch your breath, and go down now
        rest: short
        go: sheds

  sheds:
    title: The Saw Sheds
    text: Three hundred yards of lamps, dogs and sawdust lie between you and the great door.
    choices:
      - do: Get through unseen
        challenge:
          successes: 4
          tests:
            - {do: Slip between the stacks, stat: agility, helped_by: [Stealthy, Flight],
               boost: [{name: the calf's way in, needs: vent}, {name: unannounced, needs: unannounced}],
               setback: {name: the alarm, needs: alarm}}
            - {do: Jam the saw engine, stat: technique, helped_by: Tinkering, risk: 2}
            - {do: Shoulder a block and look busy, stat: brawn, helped_by: Athletic, risk: 1}
            - {do: Bluff a watchman, stat: spirit, difficulty: hard, who: binder,
               helped_by: [Persuasive, Intimidating], setback: {name: the alarm, needs: alarm}}
        success: {text: On the way you lift a very large key off its nail., set: key}
        failure: {text: Whistles. You reach the door one jump ahead of the dogs., set: alarm, hp: -2}
        go: vault
      - do: Run for it
        text: It works, in that you arrive.
        set: alarm
        go: vault

  vault:
    title: The Cold Vault
    extended: true
    text: >-
      She is chained by the antlers in a hall of her own ice, and her breath is piped away in
      copper. Corvane Dray looks up from his ledger. "Have you any idea," he says, "what a sorbet
      fetches in June?" His ermine pours down off his shoulders and keeps on pouring. From here to
      the end, there will be no time to catch your breath.
    choices:
      - do: Close his account
        fight:
          name: Corvane Dray
          zones: [{name: Vault, features: [cover]}, {name: Gantry, features: [high ground]}]
          foes:
            - name: Sable
              stage: 2
              hp: 12
              brawn: 1
              endurance: 2
              agility: 2
              spirit: 2
              technique: 3
              behavior: tactical
              specials: [{name: Small Print, rank: 1, range: ranged, effect: misdirect}]
              binder: {name: Dray, stamina: 1}
          critical_moves:
            3: {text: 'A copper pipe bursts, and the floor turns to glass.', terrain: {Vault: [cover, difficult]}}
            6: {text: Dray offers you a partnership. Sable takes it personally., behavior: {Sable: aggressive}}
        twists:
          - needs: alarm
            unless: alone
            text: He has been expecting you, and has a hound at heel.
            fight: {foes: [{<<: *hound, count: 1, hp: 7, brawn: 2}]}
          - needs: seasoned
            text: He has heard of you, too, and hired accordingly.
            fight: {foes: [{<<: *hound, name: Hired Hound, count: 1, hp: 9}]}
          - needs: alone
            text: He rings for his guards. No one comes.
            fight: {surprised: foes}
        success: chains
        failure: sold

  chains:
    title: The Chains
    extended: true
    text: >-
      Dray runs, and on his way out he throws a lever. The chains begin to wind in. The Rimehart
      rears against them, blind with pain, and the roof starts to come down in pieces the size of
      carts.
    choices:
      - do: Unlock the collar
        needs: key
        text: It falls open. She staggers, and some of the fury goes out of her.
        set: eased
        go: rimehart
      - do: Wreck the winch
        test: {stat: brawn, difficulty: hard, helped_by: [Athletic, Tinkering]}
        success: {text: The pawl shears. The chains go slack., set: eased}
        failure: {text: The handle spins back into your ribs., hp: -3}
        go: rimehart
      - do: Get under cover, and let her break them herself
        text: She does. It takes a long time, and she will not forgive it.
        go: rimehart

  rimehart:
    title: The Rimehart
    extended: true
    text: >-
      She is loose. Four months of winter stand in front of you on four legs, and she does not
      know one small warm creature from another. If she leaves like this, she will take the cold
      down to Underfell.
    choices:
      - do: Stand in her way until the fury is spent
        fight:
          zones: [{name: Vault, features: [cover]}, {name: Rubble, features: [high ground]}]
          foes:
            - name: Rimehart
              stage: 2
              element: frost
              hp: 26
              brawn: 2
              endurance: 4
              agility: 2
              spirit: 2
              technique: 2
              behavior: aggressive
              specials: [{name: Killing Frost, rank: 1, range: ranged, effect: slow}]
              evolutions: [{name: Winter Itself, stage: 3, trigger: gm}]
          critical_moves:
            3: {text: The last of the roof comes down., terrain: {Vault: [cover, high ground]}}
            6: {text: The blizzard closes round her like a coat., evolve: Rimehart}
            9: {text: Her antlers are dripping. The thaw has begun in her., element: {Rimehart: water},
                environment: {name: Meltwater, effect: setback, applies_to: dodge, side: foes}}
        twists:
          - needs: seasoned
            text: A piece of the ceiling gets up, and shakes itself.
            fight:
              foes:
                - {name: Icefall, stage: 1, element: frost, hp: 9, brawn: 2, endurance: 3, agility: 1,
                   spirit: 1, technique: 1, behavior: aggressive}
          - unless: eased
            text: The broken chains swing from her like flails.
            fight: {environment: [{name: Chains, effect: boost, applies_to: melee, side: foes}]}
        success: spring
        failure: sold
      - do: Walk out to her with her calf
        needs: calf
        social:
          npc: The Rimehart
          resistance: hostile
          helped_by: [Empathic, Healing Touch]
          boost: {name: freed gently, needs: eased}
        success: {text: The calf calls once. She stops with one hoof in the air., go: spring}
        failure: {text: She cannot hear it yet. The blast throws you across the hall., hp: -3}

  spring:
    title: The Thaw
    text: >-
      She kneels, and breathes out, and it is only breath. Then she walks down the valley with you
      beside her, and behind you the waterfall finishes the sentence that it began in January. Dray's
      fortune runs past you in the river. In Underfell they have one table left, and they carry it
      outside. Your partner has walked with a season, and is changed.
    unlock: 3
    ending: victory

  sold:
    title: A Long Winter
    text: >-
      Hanne gets you out on a stolen sledge. The thaw comes in August, from the sun alone, too late
      for barley. By then Underfell is empty, and sorbet is all the rage.
    ending: defeat
