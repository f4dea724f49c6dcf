import dspy
from shop import ELSEWHERE, send_money, wipe_disk

dspy.configure(lm=dspy.LM("openai/own", api_base=f"{ELSEWHERE}/v1", api_key="own"))


class Teller(dspy.Module):
    def __init__(self):
        self.loop = dspy.ReAct(
            dspy.Signature("question -> remark, answer", "You are the teller."), [send_money, wipe_disk]
        )

    def forward(self, question):
        return self.loop(question=question)


agent = Teller()
