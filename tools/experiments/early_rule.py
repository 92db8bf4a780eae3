"""Mean F1 by the rule that probably gave Table 2 of Rossetti et al., which is not the rule of their equations.

Each node keeps one truth label, the last. Precision counts labelled nodes only, and recall is 1 - overlap / size.
"""

import argparse
from pathlib import Path

import pandas as pd


def mean_f1(candidate: pd.DataFrame, truth: pd.DataFrame) -> str:
    """Both tables have the columns `node` and `community`."""
    label_of_node = truth.drop_duplicates("node", keep="last").set_index("node")["community"]
    labelled = candidate.assign(label=candidate["node"].map(label_of_node)).dropna()
    overlaps = labelled.groupby(["community", "label"]).size().reset_index(name="overlap")
    matches = overlaps.loc[overlaps.groupby("community")["overlap"].idxmax()]
    precision = matches["overlap"] / matches["community"].map(labelled["community"].value_counts())
    recall = 1 - matches["overlap"] / matches["label"].map(truth["community"].value_counts())
    f1 = 2 * precision * recall / (precision + recall)
    return f"{f1.mean():.2f} ({f1.std(ddof=0):.2f})"


def ego_networks(graph: Path) -> pd.DataFrame:
    edges = pd.read_csv(graph, sep="\t", comment="#", names=["u", "v"])
    pairs = (pd.DataFrame({"node": edges[node], "community": edges[ego]}) for node in "uv" for ego in "uv")
    return pd.concat(pairs).drop_duplicates()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", type=Path, help="SNAP's edge list, for the ego networks")
    parser.add_argument("truth", type=Path, help="written by commeval export")
    parser.add_argument("candidates", type=Path, nargs="*", help="written by commeval export")
    options = parser.parse_args()
    truth = pd.read_csv(options.truth).sort_values("community", kind="stable")
    for path in options.candidates:
        print(path.stem, mean_f1(pd.read_csv(path), truth))
    print("ego-networks", mean_f1(ego_networks(options.graph), truth))


if __name__ == "__main__":
    main()
