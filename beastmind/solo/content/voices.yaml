# What a foe says when its sheet has no `says`, by its behaviour.
none:
  opens: [This is as far as you go., "Well, well.", Turn back.]
  hurt: [That one told., You will pay for that., Not bad.]
  flees: [Another day., Enough of this.]
  wins: [Stay down., That settles it.]
aggressive:
  opens: [Mine!, Come on then!, No talking.]
  hurt: [Now I am angry!, Harder than that!]
  flees: [Not... finished...]
  wins: [Who is next?, Too easy!]
defensive:
  opens: [No closer., Leave us be., You may still walk away.]
  hurt: [I am not moving., Still here.]
  flees: [Nothing left to guard.]
  wins: [I did warn you., Safe again.]
tactical:
  opens: [I have been watching you., Right where I wanted you.]
  hurt: [I misjudged that., A change of plan.]
  flees: [I know when to stop.]
  wins: [Just as I thought., You made one mistake.]
skittish:
  opens: [Stay back!, Who is there?]
  hurt: ["No, no, no!", That hurt!]
  flees: [Not worth it!, I was never here!]
  wins: [I won? I won!]
pack:
  opens: [Together!, Round the side!]
  hurt: [Help me!, Close up!]
  flees: [Scatter!, Each for itself!]
  wins: [There are always more of us.]
