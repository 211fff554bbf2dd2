import java.io.*;

class Dealer {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] header = in.readLine().split(" ");
        int players = Integer.parseInt(header[0]), cards = Integer.parseInt(header[1]);
        int shuffles = Integer.parseInt(header[2]), player = Integer.parseInt(header[3]);
        String[] deck = new String[cards + 1];
        for (int i = 1; i <= cards; i++) deck[i] = in.readLine();
        if (cards < 4 * players) {
            System.out.println("Error:cards not enough");
            return;
        }
        for (int round = 0; round < 4; round++) {
            int at = player + round * players;
            for (int i = 0; i < shuffles; i++) at = at % 2 == 1 ? cards / 2 + (at + 1) / 2 : at / 2;
            System.out.println(deck[at]);
        }
    }
}
