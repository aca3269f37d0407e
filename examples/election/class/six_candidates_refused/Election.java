import java.io.*;
import java.util.*;

// Ranked ballots, with a table of places for each candidate.
public class Election {
    private static final int UNRANKED = 99;

    private static class Candidate {
        String name;
        boolean running = true;
        int votes;
        int[] place = new int[50];
    }

    private final BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
    private final Map<String, Candidate> all = new LinkedHashMap<>();
    private int valid, live;

    private String read(String prompt) throws IOException {
        System.out.print(prompt);
        String line = reader.readLine();
        if (line == null) throw new EOFException();
        return line.trim().replaceAll(" +", " ");
    }

    private int number(String prompt, int min, int max) throws IOException {
        String s = read(prompt);
        while (!s.matches("\\d{1,9}") || Integer.parseInt(s) < min || Integer.parseInt(s) > max) {
            say("Enter a number from " + min + " to " + max + ".");
            s = read(prompt);
        }
        return Integer.parseInt(s);
    }

    private static void say(String text) {
        System.out.println(text);
    }

    private List<Candidate> count() {
        for (Candidate c : all.values()) c.votes = 0;
        live = 0;
        for (int b = 0; b < valid; b++) {
            Candidate top = null;
            for (Candidate c : all.values()) {
                if (c.running && c.place[b] < (top == null ? UNRANKED : top.place[b])) top = c;
            }
            if (top != null) {
                top.votes++;
                live++;
            }
        }
        List<Candidate> table = new ArrayList<>();
        for (int v = valid; v >= 0; v--) {
            for (Candidate c : all.values()) {
                if (c.running && c.votes == v) table.add(c);
            }
        }
        return table;
    }

    private List<Candidate> printTally() {
        List<Candidate> table = count();
        for (Candidate c : table) say(c.name + ": " + c.votes);
        if (live < valid) say("Exhausted: " + (valid - live));
        return table;
    }

    private String drop(Candidate c) {
        if (c == null) return "No such candidate.";
        if (!c.running) return "Already out.";
        if (count().size() < 2) return "Only one candidate is left.";
        c.running = false;
        return "Eliminated " + c.name + ".";
    }

    private String rounds(int round) {
        say("Round " + round);
        List<Candidate> table = printTally();
        Candidate top = table.get(0), bottom = table.get(table.size() - 1);
        if (top == bottom || top.votes > live / 2) return "Winner: " + top.name;
        if (top.votes == bottom.votes) {
            String text = "Tie:";
            for (Candidate c : table) text += " " + c.name;
            return text;
        }
        say(drop(bottom));
        return rounds(round + 1);
    }

    private String duel(Candidate x, Candidate y) {
        if (x == null || y == null || x == y) return "Name two different candidates.";
        int xs = 0, ys = 0;
        for (int b = 0; b < valid; b++) {
            if (x.place[b] < y.place[b]) xs++;
            if (y.place[b] < x.place[b]) ys++;
        }
        return x.name + " " + xs + ", " + y.name + " " + ys;
    }

    private void run() throws IOException {
        int wanted = number("Candidates: ", 2, 5);
        while (all.size() < wanted) {
            Candidate c = new Candidate();
            c.name = read("Name " + (all.size() + 1) + ": ");
            if (c.name.matches("[a-z]+") && !all.containsKey(c.name)) all.put(c.name, c);
            else say("Bad name.");
        }
        int papers = number("Ballots: ", 1, 50);
        for (int p = 1; p <= papers; p++) {
            List<String> picks = Arrays.asList(read("Ballot " + p + ": ").split(" "));
            if (!all.keySet().containsAll(picks) || new HashSet<>(picks).size() < picks.size()) {
                say("Spoiled.");
                continue;
            }
            for (Candidate c : all.values()) {
                c.place[valid] = picks.contains(c.name) ? picks.indexOf(c.name) : UNRANKED;
            }
            valid++;
        }
        say("Valid ballots: " + valid);
        while (true) {
            String[] w = read("> ").split(" ");
            switch (w[0] + "/" + (w.length - 1)) {
                case "quit/0": return;
                case "tally/0": printTally(); break;
                case "runoff/0": say(rounds(1)); break;
                case "eliminate/1": say(drop(all.get(w[1]))); break;
                case "compare/2": say(duel(all.get(w[1]), all.get(w[2]))); break;
                case "percent/0":
                    for (Candidate c : count()) {
                        long share = Math.round(1000.0 * c.votes / Math.max(live, 1));
                        say(c.name + ": " + share / 10 + "." + share % 10 + "%");
                    }
                    break;
                case "reset/0":
                    for (Candidate c : all.values()) c.running = true;
                    say("Everyone is back in.");
                    break;
                default: say("Bad command.");
            }
        }
    }

    public static void main(String[] args) throws IOException {
        try {
            new Election().run();
        } catch (EOFException e) {
            // No more input: finish as usual.
        }
        say("Goodbye.");
    }
}
