# What expeditions are drawn from. A word with a $ is filled in.
regions:
  - {name: Drowned Orchards, about: where apple trees stand up to their chins in still water}
  - {name: Cinder Steps, about: where the ground is warm and the rain never quite lands}
  - {name: Whistling Downs, about: where the wind has worn a note into every stone}
  - {name: Salt Forest, about: where the trees are white and ring when you touch them}
  - {name: Old King's Ditch, about: which runs for ninety miles and keeps out nothing}
  - {name: Lamplit Fen, about: where the lights lead somewhere more often than you would think}
  - {name: Broken Aqueduct, about: which still carries water to a city that has left}
  - {name: Moth Barrens, about: where it snows grey wings every dusk}
prizes:
  - {name: the surveyor's chest, why: The surveyor came back without it and will not say why.}
  - {name: the first bell of Underfell, why: It was stolen so long ago that the reward is in goats.}
  - {name: a cutting of the fever tree, why: The herbalist is down to her last leaf.}
  - {name: the fallen star, why: Half the county saw it land and the other half wants a piece.}
  - {name: the ferryman's lantern, why: No one has crossed by night since it went.}
  - {name: the last page of the atlas, why: The library is prepared to waive your fines.}
strays: [Burdock, Tuppence, Mote, Gristle, Sixpence, Widdershin, Clover, Rumpus, Soot, Fathom, Nettle, Dunnock]

obstacles:
  - title: The Rope Bridge
    text: One rope of three is left. Far below, a track winds through the gorge, and it is well trodden.
    choices:
      - do: Cross on the rope
        test: {stat: agility, difficulty: hard, helped_by: [Flight, Athletic]}
        success: $onward
        failure: {text: You reach the bottom sooner than you meant to., hp: -3, go: $trouble}
      - do: Rig a proper crossing
        set: slow
        test: {stat: technique, helped_by: Tinkering}
        success: {text: 'It holds, though it takes all afternoon.', go: $onward}
        failure: {text: 'It takes all afternoon, and it does not hold.', go: $trouble}
      - {do: Go down through the gorge, go: $trouble}
  - title: The Sealed Door
    text: >-
      The road goes into a hill, through a stone door with five wheels on it. The way over the top
      is littered with gnawed things.
    choices:
      - do: Work out the wheels
        test: {stat: technique, difficulty: hard, helped_by: [Scholar, Tinkering]}
        success: {text: Inside is a mural of the guardian and of where it is soft., set: weakness, go: $onward}
        failure: {text: Something clicks and stays clicked.}
      - do: Break it down
        test: {stat: brawn, difficulty: hard, helped_by: [Athletic, Burrowing]}
        success: {text: The crash rolls round the hills., set: noisy, go: $onward}
        failure: {text: The door wins., hp: -2}
      - {do: Go over the top, go: $trouble}
  - title: The Burning Flats
    text: A mile of ground too hot to stand on, or a day's walk round it, or a shady ravine full of eyes.
    choices:
      - do: Run across
        test: {stat: endurance, difficulty: hard, helped_by: [Hardy, Flight]}
        failure: {text: It is a long mile., hp: -5}
        go: $onward
      - {do: Walk round, text: It costs you a day., set: slow, go: $onward}
      - {do: Take the ravine, go: $trouble}

meetings:
  - title: The Stray
    text: A young $species has been following you since morning, and pretending not to.
    choices:
      - do: Try to make friends
        wild: {beast: {based_on: $species, name: $stray}, temperament: wary}
        failure: {text: It yelps for its elders., go: $trouble}
        go: $onward
      - {do: Outwalk it, go: $onward}
  - title: The Hermit
    text: A woman lives here in an upturned boat. She has seen the guardian, and dislikes visitors more.
    choices:
      - do: Ask what she knows
        social: {npc: the hermit, resistance: wary, flaws: [blunt, proud], affinity: [Plant, Aquatic]}
        success: {text: She draws it in the mud and jabs the place with a stick., set: weakness, go: $onward}
        failure: {text: She gives you directions. They are not good ones., go: $trouble}
      - {do: Split her firewood for a pot of salve, stamina: -2, item: heal, go: $onward}
  - title: The Den
    text: A $species stands over the only spring for miles, with a thorn in its foot and a grudge.
    choices:
      - do: Try to draw the thorn
        wild: {beast: {based_on: $species, name: $stray}, temperament: aggressive}
        failure: {text: Its howling brings company., go: $trouble}
        go: $onward
      - {do: Go thirsty, hp: -2, stamina: -1, go: $onward}

crossings:
  - title: The Tangle
    text: The last miles are thorn, bog and fog. The only clear path was cleared by something large.
    choices:
      - do: Force a way through
        challenge:
          tests:
            - {do: Read the ground, stat: technique, helped_by: Tracking}
            - {do: Tear through the thorns, stat: brawn, helped_by: Athletic, risk: 1}
            - {do: Hop from tuft to tuft, stat: agility, helped_by: Flight, risk: 1}
            - {do: Wade, stat: endurance, helped_by: Hardy, risk: 1}
        success: {text: You come out behind the lair., set: unseen, go: $onward}
        failure: {text: You come out on the path after all., go: $trouble}
      - {do: Take the path, go: $trouble}
  - title: The Flood
    text: The river is over its banks and rising. There is a ford upstream, where things come to drink.
    choices:
      - do: Cross here, now
        challenge:
          tests:
            - {do: Lash a raft together, stat: technique, helped_by: Tinkering}
            - {do: Swim a line across, stat: brawn, helped_by: Athletic, risk: 2}
            - {do: Hang on, stat: endurance, helped_by: Hardy, risk: 1}
            - {do: Keep everyone's nerve, stat: spirit, difficulty: hard, helped_by: Empathic}
        success: {text: No one watches the river side., set: unseen, go: $onward}
        failure: {text: You wash up at the ford., hp: -1, go: $trouble}
      - {do: Wait for it to fall, rest: short, set: slow, go: $onward}
      - {do: Go up to the ford, go: $trouble}

trouble:
  title: Trouble
  text: You are not alone here. $foe has your scent.
  choices:
    - do: Stand and fight
      fight: $fight
      success: {text: In its hoard is something useful., item: heal}
      failure: {text: You crawl away and lose a day., set: slow}
      go: $onward
    - do: Run for it
      test: {stat: agility, difficulty: hard, helped_by: [Stealthy, Flight]}
      success: {text: You lose it and raise every bird for a mile., set: noisy, go: $onward}
      failure: {text: It is faster., hp: -2}

phases:  # of the guardian
  3: {text: $foe kicks up a storm of grit., obscure: $zone}
  6: {text: $foe is angry now., environment: {name: Fury, effect: boost, applies_to: [melee, ranged], side: foes}}
  9: {text: $foe is tiring., environment: {name: Fatigue, effect: setback, applies_to: dodge, side: foes}}

frame:
  start:
    title: The Errand
    text: You are sent to the $region, $about, to bring back $prize. $why
    choices:
      - {do: Pack a salve, item: heal, go: leg 1}
      - do: Ask round the inn about the guardian
        social: {npc: the innkeeper, resistance: hostile, flaws: timid}
        success: {text: An old drover once hurt it and remembers where., set: weakness}
        failure: {text: Everyone has a different story.}
        go: leg 1
      - do: Go by the back ways
        test: {stat: technique, difficulty: hard, helped_by: Tracking}
        success: {text: No one sees you go., set: unseen}
        failure: {text: The back ways go round in a circle., set: slow}
        go: leg 1
  camp:
    title: The Last Camp
    text: The lair is over the next rise. You can hear it breathing.
    choices:
      - {do: Go back a mile and sleep properly, rest: long, set: slow, go: lair}
      - do: Lie up here without a fire
        rest: unsafe
        test: {stat: endurance, helped_by: Hardy}
        failure: {text: Your teeth can be heard for some distance., set: noisy}
        go: lair
      - {do: Go in now, go: lair}
  lair:
    title: The Guardian
    text: There lies $prize, and on top of it lies $foe.
    choices:
      - do: Take it
        fight: $fight
        twists:
          - needs: slow
            text: You have been so long that it is awake and fed.
            fight: {environment: [{name: Well rested, effect: boost, applies_to: [melee, ranged], side: foes}]}
          - {needs: unseen, unless: noisy, text: It is facing the other way., fight: {surprised: foes}}
          - {needs: noisy, text: It heard you coming., fight: {surprised: party}}
          - needs: weakness
            text: You know where to hit it.
            fight: {environment: [{name: Soft spot, effect: setback, applies_to: dodge, side: foes}]}
        success: won
        failure: lost
      - {do: Turn for home while you can, go: lost}
  won:
    title: Homeward
    text: You carry $prize out of the $region. There is already talk of somewhere worse.
    unlock: $stage
    ending: victory
  lost:
    title: Empty-handed
    text: You leave the $region with your lives, which is not what you were sent for.
    ending: defeat
