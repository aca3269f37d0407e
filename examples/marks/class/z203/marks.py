def average(scores):
    if not scores:
        raise ValueError("there are no scores")
    return sum(scores) / len(scores)


def letter(score):
    for least, name in [(85, "A"), (70, "B"), (50, "C")]:
        if score >= least:
            return name
    return "F"


def Best(scores_by_name):
    return max(sorted(scores_by_name), key=scores_by_name.get)
