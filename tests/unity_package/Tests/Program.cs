using System;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace Gesso.Tests
{
    /// <summary>Runs each public method of each class named ...Tests, or those whose names hold the argument.</summary>
    static class Program
    {
        static int Main(string[] arguments)
        {
            string filter = arguments.FirstOrDefault() ?? "";
            if (filter == "--bench")
                return Bench.Run();

            MethodInfo[] tests = Assembly.GetExecutingAssembly().GetTypes().Where(type => type.Name.EndsWith("Tests"))
                .SelectMany(type =>
                    type.GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly))
                .Where(test => Name(test).Contains(filter)).ToArray();
            int passed = tests.Count(Passes);
            Console.WriteLine($"Unity package: {passed} of {tests.Length} tests passed");
            return passed == tests.Length && passed > 0 ? 0 : 1;
        }

        static string Name(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";

        static bool Passes(MethodInfo test)
        {
            using var fixture = (Fixture)Activator.CreateInstance(test.DeclaringType);
            Player.Errors.Clear();
            try
            {
                test.Invoke(fixture, BindingFlags.DoNotWrapExceptions, null, null, null);
            }
            catch (Exception error)
            {
                Debug.LogException(error);
            }
            foreach (string error in Player.Errors.Take(3))
                Console.WriteLine($"FAILED {Name(test)}: {error}");
            return Player.Errors.Count == 0;
        }
    }
}
