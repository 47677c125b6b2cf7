import pytest

from answer_check_core import InputError
from answer_check_core._grounding.facts import missed_facts

# An expected fact, then answers that state it (+) and answers that do not (-).
CASES = """
30 days
+ You have thirty days.
+ There is a 30-day window.
+ Return it within thirty (30) days.
+ You have **30\u00a0days** [1].
+ You have 30 calendar days.
+ You cannot get a refund after 30 days.
+ There is no fee for 30 days.
+ There is no fee within 30 days.
+ No, you have 30 days.
+ It is not 14 days but 30 days.
+ It is 30 days, not 14.
+ It takes no more than 30 days.
+ It must not exceed 30 days.
+ If you don't like it you have 30 days to return it.
+ Items that are not damaged can be returned for 30 days.
+ | Refund window | 30 days |
+ I don't know the fee, but you have 30 days.
- You have 130 days.
- You have 30.5 days.
- You have 0.30 days.
- You have 1,030 days.
- You have one hundred and thirty days.
- You have thirty-one days.
- You have 30 hours.
- You have 30 business days.
- It costs $30 and takes two days.
- You do not have 30 days.
- It is 14 days, not 30 days.
- The window isn't thirty days.
- It is 14 days rather than 30 days.
- 30 days is not the limit.
- It is not true that you have 30 days.
- I can't confirm that it is 30 days.
- Is it 30 days? No.
no restocking fee
+ There is no restocking fee.
+ NO RESTOCKING FEES!
+ There isn't a restocking fee.
+ We don't charge any restocking fee.
+ You won't be charged a restocking fee.
+ Return it without a restocking fee.
+ A restocking fee does not apply.
+ The restocking fee is waived.
+ Restocking fee: none
+ There is no setup, handling or restocking fee.
+ There is neither a setup fee nor a restocking fee.
+ There's no fee for restocking.
+ You get a refund within 30 days, with no restocking fee.
- There is a restocking fee.
- No, there is a restocking fee.
- There is no delay, but there is a restocking fee.
- There is no delay and a restocking fee applies.
- There is no shipping fee.
- It is not true that there is no restocking fee.
- You cannot avoid the restocking fee.
- The restocking fee is not refundable.
- If you have no receipt, a restocking fee applies.
- Items with no receipt incur a restocking fee.
- I don't know whether there is a restocking fee.
- The documents do not mention a restocking fee.
restocking fee
+ The restocking fee is not refundable.
+ Don't forget the restocking fee.
+ Customers who have no receipt pay a restocking fee.
+ There is a non-refundable restocking fee.
- There is no restocking fee.
- The restocking fee no longer applies.
free shipping
+ Shipping is free.
+ You get free standard shipping.
+ There is no fee and free shipping.
+ You get not only free shipping but also a gift.
- Shipping is not free.
- We don't offer free shipping.
- Free shipping is unavailable.
- Free shipping isn't available.
- You get free returns and paid shipping.
- Returns are free, shipping is $5.
full refund
+ You are entitled to a full refund.
- You are not entitled to a full refund.
- You have no right to a full refund.
- You get a partial refund.
refundable
+ The deposit is fully refundable.
- The deposit is non-refundable.
- The deposit is nonrefundable.
- You get a refund.
non-refundable
+ The deposit is not refundable.
+ The deposit is nonrefundable.
- The deposit is refundable.
pets are not allowed
+ No pets are allowed.
+ Pets aren't allowed.
+ We do not allow pets.
- Pets are allowed.
no fee and no deposit
+ There is no fee and no deposit.
- There is a fee and a deposit.
$1,200
+ It costs $1200.00.
+ It costs 1,200 dollars.
+ It costs twelve hundred dollars.
+ It costs $1.2k.
- It costs €1,200.
- It costs $1,200.50.
- It costs $1,200 million.
- It seats 1,200.
$20 per month
+ It is $20/month.
+ It is $20 a month.
+ The monthly price is $20.
+ It is $20 per user per month.
- It is $20 per year.
- It is $20.
15%
+ It rose fifteen per cent.
- It rose 115%.
- It rose 1.5%.
- It rose by 15 units.
2 weeks
+ It takes 14 days.
+ It takes a fortnight.
- It takes 12 weeks.
42
+ There are forty-two.
+ It costs $42.
+ See section 42.
- There are 42 million.
- There are 420.
- It is -42.
2000
+ There are 2,000 seats.
+ It opened in 2000.
up to $500
+ You can claim at most $500.
- You can claim at least $500.
- You can claim $500.
within 30 days
+ You have 30 days.
- Apply after 30 days.
5 seats
+ It has five seats.
- It has 5 rooms and 2 seats.
- It has 15 seats.
3-5 business days
+ It takes three to five business days.
+ It takes between 3 and 5 business days.
- It takes 3-7 business days.
5 March 2024
+ It opened on March 5th, 2024.
+ It opened on 2024-03-05.
- It opened on 15 March 2024.
- It opened on 5 March 2025.
- It opened in March 2024.
March
+ It opened on 5 March 2024.
3pm
+ Check-in is at 15:00.
+ Check-in is at 3 p.m.
- Check-in is at 3am.
The Pro plan costs $20
+ The Pro plan is $20.
+ It is $20 for the Pro plan.
- The Pro plan costs $25 and the Basic plan costs $20.
The refund window is 30 days.
+ There is a thirty-day refund window.
Pro
+ Choose Pro.
+ Pro's price is $20.
- Choose Professional.
organ
- It is an organisation.
New York
+ It is in new york.
- It has a new office in York.
- It is not in New York.
Zoë Müller
+ Ask Zoe Muller.
+ Zoë Müller did not attend.
Plan A
- Choose Plan B.
Alice manages Bob
- Bob manages Alice.
London to Paris
- It runs from Paris to London.
must give notice
+ You shall give notice.
- You may give notice.
- You must not give notice.
section 12
+ See Section 12(3).
- See section 124.
v1.2
+ Install v1.2.
- Install v1.2.3.
C++
+ It is written in C++.
- It is written in C.
help@example.com
+ Write to help@example.com.
- Write to help@example.org.
terms and conditions
+ Read the terms & conditions.
no
+ No, it is closed.
- It is now closed.
not stated
+ The fee is not stated.
東京
+ 本社は東京にあります。
✓
+ Done ✓
- Done
"""


def cases():
    fact = None
    for line in CASES.strip().splitlines():
        if line[:2] in ("+ ", "- "):
            yield fact, line[2:], line[0] == "+"
        else:
            fact = line


@pytest.mark.parametrize(("fact", "answer", "is_stated"), list(cases()))
def test_a_fact_is_matched_by_value_and_whole_words(fact, answer, is_stated):
    assert missed_facts(answer, [fact]) == ([] if is_stated else [fact])


def test_every_answer_states_itself():
    assert [answer for _, answer, _ in cases() if missed_facts(answer, [answer])] == []


def test_layout_does_not_hide_a_fact():
    answer = "## Terms\r\n- You have thirty\r\ndays.\r\n- No fee\r\n- Free shipping\r\n"
    assert missed_facts(answer, ["30 days", "no fee", "free shipping"]) == []


def test_missed_facts_keep_their_order_and_are_named_once():
    assert missed_facts("It is red.", ["blue", "red", "amber", "blue"]) == ["blue", "amber"]


def test_a_blank_fact_is_refused():
    with pytest.raises(InputError, match=r"expected_facts\[1\]` is blank"):
        missed_facts("It is red.", ["red", " "])
