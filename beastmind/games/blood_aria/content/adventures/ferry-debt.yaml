format: 1
system: blood-aria
name: The Ferry Debt
about: One night to get a name off the Tallyman's page. Short.
party: [Akane, Gen]

scenes:
  landing:
    title: The Ferry Stage
    text: >-
      The ferryman's daughter is in the Tallyman's ledger, and falls due at dawn. The counting house
      is across the canal. Whelps sit along the bridge like washing.
    choices:
      - do: Cross the bridge
        fight:
          foes: [Ash Hound, {based_on: Gutter Whelp, count: 2}]
        failure: {text: The whole ward watches you crawl off the far end., reputation: -1}
        go: furnace
      - do: Go under it, hand over hand
        test: {stat: dexterity, threshold: fair}
        success: {text: You come up dry and unseen.}
        costly: {text: You leave some of your palm on the iron., blood: -1}
        failure: {text: The pier breaks your fall., wound: a wrenched knee}
        go: furnace
      - do: Take the smugglers' boat, on account
        debts: 1
        go: furnace

  furnace:
    title: The Street Furnace
    text: It burns at the corner all night, and gives credit. You can refill your blood here, for a price.
    choices:
      - {do: Feed on the night watchman, refill: feeding}
      - {do: Sign the furnace's oath, refill: oath}
      - {do: Cut yourself into the fire, refill: cutting}
      - {do: Knock at the counting house, go: ledger}

  ledger:
    title: The Counting House
    text: The Tallyman does not look up. "You are early," he says. "You are not due for years."
    choices:
      - do: Go for the page
        fight:
          foes: [{based_on: The Tallyman, stars: 3}, Ledger Clerk]
        success: burnt
        failure: owing

  burnt:
    title: Ash
    text: The page burns blue. Across the water a girl sleeps through the dawn.
    reputation: 1
    ending: victory

  owing:
    title: Carried Forward
    text: He strikes out her name, blots it, and writes in yours.
    debts: 1
    ending: defeat
