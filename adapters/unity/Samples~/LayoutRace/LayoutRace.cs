using System;
using System.Diagnostics;
using UnityEngine;

namespace Gesso.Samples
{
    /// <summary>Put this on an empty object and press Play. The times appear in the Console.</summary>
    public sealed class LayoutRace : MonoBehaviour
    {
        const int Frames = 41;

        void Start()
        {
            var canvas = new GameObject("Race", typeof(Canvas));
            string report = "Microseconds a frame, as Gesso / layout groups";
            foreach (var (shapeName, shape) in Hierarchy.Shapes)
            {
                var (gessoOne, gessoAll) = Race(new Hierarchy(canvas.transform, true, shape));
                var (stockOne, stockAll) = Race(new Hierarchy(canvas.transform, false, shape));
                report += $"\n{shapeName}: one leaf {gessoOne:F0} / {stockOne:F0}, " +
                    $"every leaf {gessoAll:F0} / {stockAll:F0}";
            }
            Destroy(canvas);
            UnityEngine.Debug.Log(report);
        }

        /// <summary>The median microseconds to make a change and bring every RectTransform up to date.</summary>
        public static double Time(Action<int> change)
        {
            var times = new double[Frames];
            for (int frame = 0; frame < Frames; frame++)
            {
                long start = Stopwatch.GetTimestamp();
                change(frame);
                Canvas.ForceUpdateCanvases();
                times[frame] = (Stopwatch.GetTimestamp() - start) * 1e6 / Stopwatch.Frequency;
            }
            Array.Sort(times);
            return times[Frames / 2];
        }

        static (double One, double All) Race(Hierarchy hierarchy)
        {
            var times = (Time(hierarchy.ChangeOne), Time(hierarchy.ChangeAll));
            DestroyImmediate(hierarchy.Root.gameObject);
            return times;
        }
    }
}
