// Runs a TopCoder class on one case. With RemoveGame.java in the same folder:
//   javac Driver.java RemoveGame.java && java -cp . Driver
import java.util.Scanner;

public class Driver {
    public static void main(String[] arguments) throws Exception {
        Scanner input = new Scanner(System.in);
        String field = input.next();
        int r = input.nextInt();
        System.out.println(new RemoveGame().countWinning(field, r));
    }
}
