import java.io.*;

public class Main {
    static final StreamTokenizer IN = new StreamTokenizer(new BufferedInputStream(System.in));

    static int next() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }

    public static void main(String[] args) throws IOException {
        StringBuilder out = new StringBuilder();
        for (int number = 1, cases = next(); number <= cases; number++) {
            int[] deck = new int[52];
            for (int i = 0; i < 52; i++) deck[i] = next();
            int steps = next(), left = next(), right = next();
            int turn = steps % right * (left - 1);
            out.append("Case #").append(number).append(':');
            for (int i = 0; i < 52; i++) out.append(' ').append(deck[i < right ? (i + turn) % right : i]);
            out.append('\n');
        }
        System.out.print(out);
    }
}
