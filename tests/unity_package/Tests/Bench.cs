using System;
using System.Linq;
using Gesso.Samples;
using UnityEngine;

namespace Gesso.Tests
{
    /// <summary>
    /// Times the sample's hierarchies, with gather and write-back. The engine's part is the stand-in's.
    /// </summary>
    static class Bench
    {
        public static int Run()
        {
            Console.WriteLine($"{"",-18} {"changed",-10} {"us",8} {"calls",6} {"written",8} {"garbage",8}");
            foreach (var (name, shape) in Hierarchy.Shapes)
            {
                using var fixture = new Fixture();
                var hierarchy = new Hierarchy(fixture.Screen, true, shape);
                Report(name, "nothing", _ => { });
                Report(name, "one leaf", hierarchy.ChangeOne);
                Report(name, "every leaf", hierarchy.ChangeAll);
            }
            return Player.Errors.Count;
        }

        static void Report(string shape, string changed, Action<int> change)
        {
            int frame = 0;
            void Step()
            {
                change(frame++);
                Player.Frame();
            }
            long garbage = Fixture.Garbage(Step);
            int calls = Solver.Calls;
            Step();
            calls = Solver.Calls - calls;
            int written = Player.Writes.Distinct().Count();
            double time = Enumerable.Range(0, 5).Min(_ => LayoutRace.Time(change));
            Console.WriteLine($"{shape,-18} {changed,-10} {time,8:F1} {calls,6} {written,8} {garbage,8}");
        }
    }
}
