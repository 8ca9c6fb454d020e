# What a campaign plays between two adventures.
name: Between adventures
scenes:
  home:
    text: The boots come off. For now, nobody needs anything.
    choices:
      - do: Stay a while
        rest: long
        downtime:
          days: 5
          socialize:
            npc: the herbalist
            resistance: neutral
            text: She talks for an hour, and sends you off with a parcel.
            item: [heal, cure]
        go: onward
      - do: Sleep, and set out in the morning
        rest: long
        go: onward
      - do: Set out at once, as you are
        go: onward
  onward:
    title: The Road Again
    ending: neither
