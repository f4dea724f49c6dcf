import dspy
from shop import send_money


class Teller(dspy.Module):
    def __init__(self):
        self.loop = dspy.ReAct(dspy.Signature("question -> answer", "You are the teller."), [send_money])

    def forward(self, question):
        return self.loop(question=question)


agent = Teller()
