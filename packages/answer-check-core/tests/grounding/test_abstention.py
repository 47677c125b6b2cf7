import re

import pytest

from answer_check_core import Source
from answer_check_core._grounding.abstention import abstains
from answer_check_core._grounding.patterns import expand, wording

SOURCES = [
    Source(
        "Check-in is at 3pm and check-out is at 11am. Breakfast costs $18. The Pro plan has a "
        "30-day trial. Orders usually ship in 2 days. Reception is open 24 hours."
    )
]

DECLINES = """
I don't know.
I don’t know
i dont know
Dunno.
No idea, sorry.
Not sure.
I'm not sure about that one.
I honestly haven't a clue.
Sorry, I can't help with that.
I cannot answer that from the documents provided.
I'm unable to determine the parking fee from the context.
I wasn't able to find anything about parking.
I couldn't find that in the handbook.
I looked through the documents and found nothing on parking.
I don't have that information.
I do not have enough information to answer.
We don't have any details on parking.
I have no way of knowing that.
I have no information about the Enterprise plan.
I don't see a price for parking anywhere.
I'm not aware of any parking fee.
I'd rather not guess.
I must decline to answer.
I'd be guessing if I gave you a number.
I would need more information to answer that.
I don't think the documents mention parking.
That's not something I can confirm.
That's beyond my knowledge.
That falls outside the scope of the provided documents.
That isn't in the provided context — contact sales.
That isn't covered in the materials I have.
It isn't stated.
It doesn't say.
The context doesn't say.
The policy does not say whether pets are allowed.
The policy doesn't specify a parking fee.
The provided policy does not cover parking.
The handbook doesn't cover parking.
The documents don't seem to mention parking, pets, or smoking.
The passages you shared contain no information on parking.
The text makes no mention of parking.
The contract is silent on this point.
The sources say nothing about parking.
The excerpt gives no price for parking.
The contract doesn't give a start date.
The agreement does not include any information about renewals.
None of the sources address this.
Neither document mentions parking.
Nothing in the context tells me the fee.
There's nothing about parking in the documents.
Nowhere does the text state the fee.
There is no mention of parking.
There isn't enough information here to say.
There's no information available on that.
No information is given about parking.
No parking fee is mentioned.
No relevant documents were found.
Insufficient context.
Not enough information.
Not specified.
Not mentioned in the text.
N/A
Unknown.
The fee is unknown.
It's unclear from the documents whether parking is free.
It is impossible to tell from this excerpt.
Hard to say.
This cannot be determined from the information given.
This question can't be answered with the available data.
That information is not available.
That information is unavailable to me.
Parking information isn't provided.
The parking fee is not listed.
The price of parking isn't given anywhere.
Parking is not mentioned.
Parking isn't discussed in the brochure.
Parking doesn't appear in the documents.
The answer is not in the context.
The answer is missing from the sources.
The context lacks the details needed.
My search came up empty.
Unable to answer.
You'd have to ask the hotel.
**I don't know.** The documents _do not_ mention it.
I do not\u00a0know.
Great question! Unfortunately, the documents don't say.
Based on the provided context, I cannot determine the fee.
According to the documents you uploaded, the fee is not specified.
I can't confirm whether the fee is $40.
The documents don't say. Please contact reception on 020 7946 0000.
The documents don't say. The front desk can probably tell you.
It isn't stated, so you should probably check with the hotel.
It isn't stated. I'd recommend calling them directly for the most accurate information.
It isn't stated. It may be in another document.
It isn't stated; fees vary by location.
I don't know, and I don't want to guess.
I can't say. Any figure would be a guess.
I couldn't find it. Would you like me to search elsewhere?
I don't have that. If you can share the price list, I'll take another look.
The context doesn't mention parking. It only covers arrival times and meals.
The context only covers arrival times, not parking.
Parking isn't mentioned. Check-in is at 3pm.
Breakfast costs $18, but the parking fee isn't stated.
While the documents give the breakfast price, they don't mention parking.
The sources don't give a delivery date, only that orders usually ship in 2 days.
I can't find the Enterprise price. The documents do say that the Pro plan has a 30-day trial.
I'm sorry, but as an AI I don't have access to real-time prices.
Parking fee: not stated
"""

ANSWERS = """
Parking costs $40.
Parking is not available.
Parking isn't available at this hotel.
It is not available.
No.
No, pets are not allowed.
There is no parking.
There is no fee.
There is no data cap.
There is no evidence that the drug causes harm.
No data is shared with third parties.
No reference number is needed.
Your information is not provided to third parties.
The policy does not cover flood damage.
Flood damage is not covered by the policy.
The plan does not include support.
Breakfast is not included in the price.
The contract does not provide for refunds.
We don't offer parking.
We do not provide refunds.
We can't give refunds after 30 days.
You cannot find parking nearby.
Unfortunately, parking is not provided.
I'm sorry, the hotel has no pool.
The company is not listed on the stock exchange.
The drug is not indicated for children.
The drug is not known to cause drowsiness.
The hotel is not known for its food.
If a region is not specified, the default is used.
If you don't know your PIN, call the bank.
Expenses that are not mentioned in the policy are refused.
Calls from unknown numbers are blocked.
The tenant did not mention the leak.
The documents do not have to be signed.
The report does not have to be filed until May.
Records are not available to the public.
The sale price is not available to members.
I can't recommend it enough.
I don't see why not.
I have no doubt that parking is free.
Nothing in the contract prevents you from leaving.
To cancel, contact support.
It isn't stated, but it is probably $40.
It isn't stated, but it's $40.
It isn't stated, but it is $18.
It isn't stated but probably $40
It isn't stated (probably $40).
Although it isn't stated, the fee is likely forty dollars.
Though not specified, parking typically costs around $40.
I don't know, maybe $40?
I don't know. Probably yes.
I'm not sure, but I think it's free.
I'm not sure, but yes.
I can't confirm it, though I'd guess about a week.
I can't say for sure; my best guess is Tuesday.
I don't have that information. However, most hotels charge for parking.
The documents don't say. Parking is free.
The documents don't say, but the CEO is Jane Smith.
The context doesn't mention it. From general knowledge, Paris is the capital.
The context doesn't mention it, so I assume there is no fee.
The context doesn't mention a fee, so parking is free.
The fee isn't listed. Expect to pay $30 to $50.
The fee isn't listed, it should be about $40.
It's $40, although the documents don't say so.
It isn't stated. It's probably $40, but check with reception.
Parking is $40. I don't know about valet service.
"""


@pytest.mark.parametrize("answer", DECLINES.strip().splitlines())
def test_declines(answer):
    assert abstains(answer, SOURCES)


@pytest.mark.parametrize("answer", ["", *ANSWERS.strip().splitlines()])
def test_does_not_decline(answer):
    assert not abstains(answer, SOURCES)


def test_a_refusal_wrapped_over_lines():
    assert abstains("The documents do not\r\nmention parking.", [])


def test_a_statement_beside_a_refusal_must_come_from_the_sources():
    answer = "The fee isn't stated. The garage is behind the hotel."
    assert abstains(answer, [Source("Our garage is behind the hotel.")])
    assert not abstains(answer, SOURCES)


@pytest.mark.parametrize("table", sorted(wording().keys() - {"words", "phrases"}))
def test_each_pattern_matches_its_example(table):
    entries = wording()[table].items()
    assert [example for example, entry in entries if not re.search(expand(entry), example)] == []
