format: 1
system: arkanthia
name: The Salt Road
about: Bring a cart of salt over the moor. Short.
party: [Hedda, Corvin, Ysolde]

scenes:
  moor:
    title: The Edge of the Moor
    text: The road goes through a cutting where carts get robbed. The bog path goes through the bog.
    choices:
      - do: Take the cutting
        fight:
          foes: [{based_on: Footpad, count: 2, position: [9, 1]}, {based_on: Slinger, position: [12, -2]}]
        go: inn
      - do: Drag the cart through the bog
        text: It takes all day, and everything that you have.
        hp: -4
        go: inn

  inn:
    title: The Halfway House
    text: There are beds. There is also a man by the fire who counts your sacks, and then leaves.
    choices:
      - do: Sleep, and let him fetch his friends
        rest: long
        set: expected
        go: bridge
      - {do: Press on through the night, go: bridge}

  bridge:
    title: The Last Bridge
    text: Three deserters have set up a toll. It is one cart of salt.
    choices:
      - do: Decline to pay
        fight:
          foes: [{based_on: Deserter, count: 3, level: 4, position: [8, 0]}]
        twists:
          - needs: expected
            text: The man from the inn is with them.
            fight: {foes: [{based_on: Footpad, position: [9, 4]}]}
        success: market
        failure: robbed
      - {do: Pay, go: robbed}

  market:
    title: Market Day
    text: The salt is sold by noon, and the town will have ham this winter.
    ending: victory

  robbed:
    title: On Foot
    text: They leave you the horse's hat.
    ending: defeat
