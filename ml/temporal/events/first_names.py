"""Common given names, for writers who use no capitals. Those that are also words are left out."""

_LISTED = """
aaron abby abi adam ahmed aidan aisha alan alex alfie ali alice alicia alison amanda amber amelia
amir amy ana andre andrea andrew andy angela ann anna anne annie anthony archie arjun arthur ashley
ava barbara barry becca becky bella ben beth bethany betty brad brandon brenda brian brianna
brittany brooke bryan caitlin caleb callum cameron cara carl carla carlos carly carol caroline cass
cassie catherine charlie charlotte chloe chris christine claire clara cody colin connor courtney
craig daisy dan dana dani daniel danielle danny darren dave david debbie dee denise dennis derek dev
diane diego dom donna doris doug dylan eddie edith eileen eleanor elena eli elijah elizabeth ella
ellen ellie emily emma eric erica erin ethan eva evan evie fatima finn fiona fran fred freya gabe
gareth gary gavin gemma geoff george georgia gina graham greg hannah harold harriet harry hassan
hayley heather helen henry holly ian imogen irene isaac isabel isla izzy jack jackie jacob jade jake
james jamie jane janet jared jasmine jason jay jayden jean jeff jen jenna jennifer jenny jeremy jess
jesse jessica jill jim jo joan jodie joe joel john jon jonah jonathan jordan jose josh joyce juan
judith julia julie justin kai karen kat kate katie kayla keith kelly ken kevin kieran kim kirsty
kyle laura lauren leah lee lena leo lewis liam lily linda lisa liz logan lola lou louise lucas lucy
luis luke lydia maddie madison maggie marco marcus margaret maria marie marta martin mary mason matt
matthew maureen maya meg megan mel melissa mia michael michelle mike milo molly morgan nadia naomi
nat natalie nate nathan neil niamh nick nicole nina noah noor nora oliver olivia ollie omar oscar
owen paige pam patricia patrick paul paula pete peter phil phoebe priya rachel raj ravi rebecca rhys
richard riley robbie robert ron rosa rosie ross roy ruby ruth ryan sally sam samantha sandra sara
sarah scott sean shannon sharon shaun sheila simon sofia sophie stan stacey steph stephen steve
stuart susan tanya tara taylor ted terry tess theo thomas tim tina toby tom tommy tony tracy travis
trevor tyler val vicky wendy yasmin zach zara zoe
"""
FIRST_NAMES = frozenset(_LISTED.split())
