# Model-labelled questions in everyday words, written before any was searched for. A passage
# answers one if it has one of its phrases. A question with no phrases is not answered in the filing.
# Misses in the `tuning` filings were read while the ranking was made; `held out` ones only counted.
- company: WMT
  accession: 0000104169-25-000021
  set: tuning
  questions:
    How many people work for Walmart?: [1.6 million associates in the U.S., approximately 2.1 million associates]
    Did they buy a TV maker?: [acquired VIZIO, acquisition of VIZIO]
    Why did gross margin improve?: [gross profit rate increased 40 and 27 basis points]
    How much do they plan to invest next year?: [capital expenditures will be approximately $21 billion]
    Was there a stock split?: [3-for-1 forward split, 3-for-1 stock split]
    Is the subscription program bringing in more money?: [growth in membership fee income]
    How much of the Indian online marketplace does Walmart own?: [ownership of Flipkart increased]
    When is the busiest time of the year?: [highest sales volume for each segment has occurred in the fourth quarter]
    Are they still on the hook for the pay dispute at the UK grocer they sold?: [Asda Equal Value]
    What did the painkiller settlements cost?: [approximately $3.3 billion]
    How many bitcoins does Walmart hold?: []
    What is the CEO's favorite color?: []
    What did Walmart pay to sponsor the Olympics?: []
    When will the Mars store open?: []
    How many rockets did they launch?: []
- company: HD
  accession: 0000354950-25-000085
  set: tuning
  questions:
    What did they pay for the roofing distributor?: [cash purchase consideration totaling $17.7 billion, total purchase consideration]
    How much did the extra week add?: [53rd week in fiscal 2024 added approximately $2.5 billion]
    Are they still buying back stock?: [paused share repurchases]
    Why were same-store sales down?: [Total comparable sales decreased 1.8%]
    How big is the workforce?: ["approximately 470,100 associates"]
    Is shoplifting a problem?: [heightened shrink]
    Which quarter is the strongest?: [highest volume of sales occurs in our second fiscal quarter]
    How many more locations do they want to open?: [approximately 80 new stores]
    Are expensive mortgages keeping people from big renovations?: [demand for larger remodeling projects, pressuring home improvement demand]
    Would new import duties hurt them?: [series of significant tariffs]
    How many stores does Home Depot have in Australia?: []
    What were the results of the phase 3 clinical trial?: []
    Who is the best-selling author in their book aisle?: []
    How much oil do their wells produce?: []
    What is the weather in Atlanta today?: []
- company: KO
  accession: 0000021344-25-000011
  set: tuning
  questions:
    Have they paid the government in the transfer pricing fight?: [paid those invoices, paid the IRS Tax Litigation Deposit]
    Did they write down the sports drink brand?: [impairment of our BodyArmor trademark, impairment charge of $760 million]
    How much do they owe the sellers of the milk business?: [contingent consideration liability]
    Could people trying to lose weight stop drinking soda?: [health problems associated with obesity]
    What happens if there is a drought?: [Water is a main ingredient]
    Who is the main rival?: ["PepsiCo, Inc. is a primary competitor"]
    Why did headcount fall?: ["approximately 69,700 and 79,100 employees"]
    How much did the strong dollar take off sales?: [decreased our consolidated net operating revenues by 5%]
    What do they sweeten the drinks with?: [high fructose corn syrup]
    Which bottlers matter most?: [five largest independent bottling partners]
    What is the secret formula?: []
    How many electric cars did Coca-Cola sell?: []
    What was the net interest margin on its mortgage book?: []
    How much does Taylor Swift earn from her endorsement?: []
    How many subscribers does the streaming service have?: []
- company: CSCO
  accession: 0000858877-24-000017
  set: held out
  questions:
    What did the Splunk deal cost?: [Splunk of $27.5 billion, total consideration of approximately $27 billion]
    Are they cutting jobs?: [impact approximately 7% of our global workforce, impact approximately 5% of our global workforce]
    Does Cisco build its own hardware?: [use several contract manufacturers, rely on contract manufacturers]
    Why did sales of switches and routers drop?: [Networking product category decreased by 15%]
    Who do they compete with?: [Arista Networks]
    Is anyone suing them over patents?: [asserted patent infringement claims, asserted patent claims]
    How much room is left for buybacks?: [remaining authorized amount for stock repurchases]
    What made the hardware more profitable?: [Product gross margin increased by 2.0 percentage points]
    Do they sell direct or through resellers?: [the remainder is sold through direct sales]
    Where is the head office?: [headquarters are located]
    How many airplanes did Cisco deliver?: []
    What is the price of a gallon of milk?: []
    Did the FDA approve their new drug?: []
    How many restaurants do they franchise?: []
    Who won the World Cup?: []
- company: MCD
  accession: 0000063908-24-000072
  set: held out
  questions:
    How many of the restaurants are run by someone else?: [approximately 95% were franchised, Approximately 95% of the restaurants]
    How many outlets are they aiming for?: ["50,000 restaurants"]
    Did the Gaza boycotts hurt sales?: [negatively impacted by the war in the Middle East]
    What did leaving Russia cost?: [charges related to the sale of the Company's business in Russia]
    What is the capex plan for 2024?: [between $2.5 and $2.7 billion]
    How long does a franchise last?: [20-year terms, generally 20 years, period of 20 years]
    How many staff do they have?: ["over 150,000 worldwide"]
    Do they own the property their restaurants sit on?: [owned approximately 57% of the land]
    How did same-store sales do?: [comparable sales increased 9.0%]
    Did they settle with the French taxman?: [tax audit in France]
    How many calories are in a Big Mac?: []
    What is McDonald's semiconductor yield?: []
    How many patients did its hospitals treat?: []
    What does the mascot get paid?: []
    How much gold did they mine?: []
- company: PLTR
  accession: 0001321655-24-000022
  set: held out
  questions:
    How much rides on the biggest clients?: [top three customers together accounted for 18%]
    Can the founders be outvoted?: [49.999999% of the Voting Power]
    Will they do business with Beijing?: [Chinese communist party]
    How much contracted work is still to come?: [total remaining deal value, remaining performance obligations were]
    Can customers walk away from their contracts?: [termination for convenience, terminate their contracts with us]
    How many people do they employ?: ["3,735 full-time employees"]
    What have they promised to spend on cloud servers?: [spend at least $1.95 billion]
    Is there a buyback?: [stock repurchase program of up to $1.0 billion]
    How fast did the public sector business grow?: [Revenue from government customers increased by $150.4 million]
    Do they owe the banks anything?: [no outstanding debt balances]
    How many stores did Palantir open?: []
    What were same-store sales in Brazil?: []
    Which football team does the CEO support?: []
    How many barrels of reserves are proved?: []
    What is the loan-to-deposit ratio?: []
