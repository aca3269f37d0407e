def average(scores):
    return sum(scores) / len(scores)


def letter(score):
    if score > 85:
        return "A"
    if score > 70:
        return "B"
    if score > 50:
        return "C"
    return "F"


def best(scores_by_name):
    return max(scores_by_name, key=scores_by_name.get)
