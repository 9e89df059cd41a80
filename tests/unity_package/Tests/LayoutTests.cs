using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.UI;
using Object = UnityEngine.Object;

namespace Gesso.Tests
{
    sealed class LayoutTests : Fixture
    {
        static T Stock<T>(Component parent, float width = 100) where T : HorizontalOrVerticalLayoutGroup
        {
            var group = Child<T>(parent, width, 500);
            group.childControlWidth = group.childControlHeight = true;
            group.childForceExpandWidth = group.childForceExpandHeight = false;
            return group;
        }

        static void ExpectRest()
        {
            Frames(2);
            int calls = Solver.Calls;
            Player.Frame();
            Equal((Solver.Calls - calls, Player.Writes.Count), (0, 0));
        }

        public void PlainChildrenTakeWhatTheirElementsPrefer()
        {
            Builder row = Root().Layout(Arrangement.Row).Width(400).Gap(10);
            Text label = Label(row.Transform, 5);
            var icon = Child<Image>(row.Transform);
            icon.sprite = new Sprite();
            var blank = Child<Image>(row.Transform, 70, 30);
            var rest = Child<LayoutElement>(row.Transform);
            (rest.flexibleWidth, rest.preferredHeight) = (1, 8);
            Player.Frame();
            At(label, 0, 0, 50, 20);
            At(icon, 60, 0, 32, 16);
            At(blank, 102, 0, 70, 30);
            At(rest, 182, 0, 218, 8);
            Sized(row.Transform, 400, 30);

            blank.rectTransform.sizeDelta = new Vector2(80, 40);
            label.text = "";
            Player.Frame();
            At(blank, 52, 0, 80, 40);
            ExpectRest();
        }

        public void ASlicedImageKeepsItsSizeUnlessAnElementOverrulesIt()
        {
            var button = Child<Image>(Root().Transform, 160, 30);
            (button.sprite, button.type) = (new Sprite(), Image.Type.Sliced);
            Player.Frame();
            At(button, 0, 0, 160, 30);
            button.gameObject.AddComponent<LayoutElement>().preferredWidth = 12;
            Player.Frame();
            At(button, 0, 0, 12, 30);
        }

        public void CollapsingLosesNoChildsOwnSize()
        {
            Builder panel = Root().Box().Placement(Placement.Collapsed);
            RectTransform child = Child(panel.Transform, 70, 30);
            Player.Frame();
            LayoutRebuilder.MarkLayoutForRebuild(child);
            panel.Placement(Placement.Flow);
            Player.Frame();
            Sized(panel.Transform, 70, 30);
        }

        public void AStretchedChildKeepsItsSize()
        {
            Builder root = Builder.On(Child(Screen, 300, 200));
            RectTransform child = Child(root.Transform, -20, -40);
            (child.anchorMin, child.anchorMax) = (Vector2.zero, Vector2.one);
            Player.Frame();
            At(child, 0, 0, 280, 160);
        }

        public void TextWrapsAtTheWidthThatItGets()
        {
            Builder root = Root().Width(200);
            root.Box().Width(Size.Fill()).With(out Text text);
            Builder below = root.Box().Size(10, 10);
            text.text = new string('x', 50);
            Player.Frame();
            At(text, 0, 0, 200, 60);
            root.Width(100);
            Player.Frame();
            At(below.Transform, 0, 100, 10, 10);
            Sized(root.Transform, 100, 110);
            ExpectRest();
        }

        public void OneChangedLabelCostsOneCallAndWritesOnlyWhatMoved()
        {
            Builder root = Root().Width(500);
            Text[][] rows = Enumerable.Range(0, 10).Select(_ => root.Row().Width(Size.Fill()))
                .Select(row => Enumerable.Range(0, 4).Select(_ => Label(row.Transform, 3)).ToArray()).ToArray();
            Frames(2);
            int calls = Solver.Calls, reads = rows[5][3].Reads;
            rows[5][2].text = "longer";
            Player.Frame();
            Equal(Solver.Calls - calls, 1);
            Equal(rows[5][3].Reads, reads);
            Expect(Player.Writes.ToHashSet().SetEquals(new[] { rows[5][2].rectTransform, rows[5][3].rectTransform }));
            At(rows[5][3], 120, 0, 30, 20);

            rows[5][2].text = "second";
            Player.Frame();
            Equal((Solver.Calls - calls, Player.Writes.Count), (1, 0));
        }

        public void ChangesMakeNoGarbage()
        {
            Builder root = Root().Width(500), row = root.Row(), box = row.Box().Height(5), grid = root.Grid("1fr 2fr");
            Text label = Label(row.Transform, 3);
            grid.Box().Width(Size.Fill()).With(out Text wrapped);
            wrapped.text = new string('x', 60);
            int frame = 0;
            Equal(Garbage(() =>
            {
                bool odd = ++frame % 2 == 1;
                label.text = odd ? "a" : "abc";
                box.Width(frame % 50);
                grid.Width(odd ? 300 : 150).Columns(odd ? "1fr 2fr" : "2fr 1fr");
                box.Transform.gameObject.SetActive(frame % 3 != 0);
                label.transform.SetSiblingIndex(frame % 2);
                Player.Frame();
            }), 0);
        }

        public void InactiveAndIgnoredChildrenTakeNoRoom()
        {
            Builder root = Root();
            Text first = Label(root.Transform, 1), second = Label(root.Transform, 2), third = Label(root.Transform, 3);
            first.gameObject.SetActive(false);
            var element = second.gameObject.AddComponent<LayoutElement>();
            element.ignoreLayout = true;
            Player.Frame();
            At(third, 0, 0, 30, 20);
            Expect(second.rectTransform.drivenByObject == null);
            first.gameObject.SetActive(true);
            element.ignoreLayout = false;
            Player.Frame();
            At(third, 0, 40, 30, 20);
        }

        public void HoldsAStockGroup()
        {
            Builder root = Root().Width(100);
            var group = Stock<VerticalLayoutGroup>(root.Transform);
            Builder.On(group).Height(Size.Hug);
            Text first = Label(group, 25), second = Label(group, 2), after = Label(root.Transform, 1);
            Player.Frame();
            At(second, 0, 60, 20, 20);
            At(after, 0, 80, 10, 20);
            first.text = "x";
            Player.Frame();
            At(after, 0, 40, 10, 20);
            ExpectRest();
        }

        public void NestsInAStockGroup()
        {
            var group = Stock<VerticalLayoutGroup>(Screen, 120);
            Builder inner = Builder.On(Child(group)).Height(Size.Hug).Padding(10);
            inner.Box().Width(Size.Fill()).With(out Text text);
            Text after = Label(group, 1);
            text.text = new string('x', 15);
            Player.Frame();
            At(text, 10, 10, 100, 40);
            At(after, 0, 60, 10, 20);
            text.text = new string('x', 35);
            Player.Frame();
            At(after, 0, 100, 10, 20);
            Expect(inner.Transform.drivenByObject != inner.Component);
            ExpectRest();
        }

        public void AChangeCrossesAlternatingKindsInOneFrame()
        {
            Builder outer = Root().Layout(Arrangement.Row);
            Builder inner =
                Builder.On(Child(Stock<HorizontalLayoutGroup>(outer.Transform))).Size(Size.Hug, Size.Hug).Padding(5);
            Text deep = Label(Stock<HorizontalLayoutGroup>(inner.Transform), 4), after = Label(outer.Transform, 1);
            Player.Frame();
            At(after, 50, 0, 10, 20);
            deep.text = "1234567";
            Player.Frame();
            At(deep, 5, 5, 70, 20, outer.Transform);
            At(after, 80, 0, 10, 20);
            Sized(outer.Transform, 90, 30);
            ExpectRest();
        }

        public void ARootGivesBackItsRoomInAStockGroup()
        {
            var group = Stock<VerticalLayoutGroup>(Screen);
            Builder inner = Builder.On(Child(group)).Size(50, 40);
            Text after = Label(group, 1);
            foreach (var (change, top) in new (Action, float)[]
            {
                (() => { }, 40), (() => inner.Height(70), 70), (() => inner.Component.enabled = false, 0),
                (() => inner.Component.enabled = true, 70), (() => inner.Transform.SetParent(Screen, false), 0),
            })
            {
                change();
                Player.Frame();
                At(after, 0, top, 10, 20);
            }
            Expect(inner.Transform.drivenByObject == inner.Component);
        }

        public void AFitterSizesTheRoot()
        {
            Builder root = Builder.On(Child(Screen, 90, 5));
            root.With(out ContentSizeFitter fitter).Box().Width(Size.Fill()).With(out Text text);
            fitter.verticalFit = ContentSizeFitter.FitMode.PreferredSize;
            text.text = new string('x', 20);
            Player.Frame();
            Sized(root.Transform, 90, 60);
            ExpectRest();
        }

        public void StockLayoutInsideAResizedLeafFollowsInTheSameFrame()
        {
            Builder panel = Root().Box().Size(200, 300).LeaveChildren();
            RectTransform frame = Child(panel.Transform);
            Text fitted = Label(frame, 40);
            fitted.gameObject.AddComponent<ContentSizeFitter>().verticalFit = ContentSizeFitter.FitMode.PreferredSize;
            var group = Stock<VerticalLayoutGroup>(frame);
            Text grouped = Label(group, 40);
            foreach (RectTransform wide in new[] { frame, fitted.rectTransform, (RectTransform)group.transform })
                (wide.anchorMin, wide.anchorMax, wide.sizeDelta) = (Vector2.up, Vector2.one, Vector2.zero);
            foreach (var (width, height) in new[] { (200, 40), (50, 160) })
            {
                panel.Width(width);
                Player.Frame();
                Sized(fitted, width, height);
                Sized(grouped, width, height);
            }
            ExpectRest();
        }

        /// <summary>Has an area of 1200, and tells its height only once it is asked to work it out.</summary>
        sealed class Puddle : MonoBehaviour, ILayoutElement
        {
            public float minWidth => -1;
            public float minHeight => -1;
            public float preferredWidth => -1;
            public float preferredHeight { get; private set; }
            public float flexibleWidth { get; private set; }
            public float flexibleHeight => -1;
            public int layoutPriority => 0;
            public void CalculateLayoutInputHorizontal() => flexibleWidth = 1;
            public void CalculateLayoutInputVertical() =>
                preferredHeight = 1200 / ((RectTransform)transform).rect.width;
        }

        public void AnElementCalculatesBeforeItIsRead()
        {
            var puddle = Child<Puddle>(Root().Width(60).Transform);
            Player.Frame();
            Sized(puddle, 60, 20);
        }

        public void AChildThatLosesItsLayoutWhileInactiveComesBack()
        {
            Builder root = Root();
            Builder box = root.Box().Size(10, 30);
            Text after = Label(root.Transform, 1);
            Player.Frame();
            box.Transform.gameObject.SetActive(false);
            Player.Frame();
            box.Component.enabled = false;
            box.Transform.gameObject.SetActive(true);
            Player.Frame();
            At(after, 0, 30, 10, 20);
        }

        public void SurvivesEnteringPlayModeWithoutADomainReload()
        {
            Builder root = Root().Size(30, 40);
            Player.EnterPlayMode(typeof(GessoLayout).Assembly);
            Player.Frame();
            Sized(root.Transform, 30, 40);
        }

        public void ARootThatFillsFollowsItsRectTransform()
        {
            Builder half = Builder.On(Screen).Box().Size(Size.Percent(50), Size.Fill());
            Player.Frame();
            At(half.Transform, 0, 0, 400, 600);
            Screen.sizeDelta = new Vector2(300, 200);
            Player.Frame();
            At(half.Transform, 0, 0, 150, 200);
        }

        public void ForcingARebuildLaysOutAtOnce()
        {
            Builder root = Root();
            Text label = Label(root.Row().Transform, 2);
            GessoLayout.Flush();
            Sized(root.Transform, 20, 20);
            label.text = "four";
            LayoutRebuilder.ForceRebuildLayoutImmediate(root.Transform);
            Sized(root.Transform, 40, 20);
        }

        public void MarksWhatItDrivesAndPutsItBack()
        {
            Builder root = Root().Width(Size.Fill()), box = root.Box().Size(10, 20);
            Player.Frame();
            Equal(root.Transform.drivenProperties, DrivenTransformProperties.SizeDeltaY);
            Equal(box.Transform.drivenProperties, DrivenTransformProperties.Anchors |
                  DrivenTransformProperties.AnchoredPosition | DrivenTransformProperties.SizeDelta);
            // The Editor zeroes driven values to save them, and then asks for a rebuild.
            box.Transform.anchorMin = box.Transform.anchorMax = box.Transform.anchoredPosition = Vector2.zero;
            LayoutRebuilder.MarkLayoutForRebuild(box.Transform);
            Player.Frame();
            At(box.Transform, 0, 0, 10, 20);
            root.Component.enabled = false;
            Player.Frame();
            Equal(root.Transform.drivenProperties, DrivenTransformProperties.None);
            Equal(box.Transform.drivenProperties, DrivenTransformProperties.SizeDelta);
        }

        // A domain reload disables everything, keeps only the saved fields, and enables it again. So does this.
        public void ComesBackFromItsSavedFields()
        {
            Builder root = Root().Padding(3);
            Label(root.Grid("40 40").Transform, 2);
            Player.Frame();
            root.Transform.gameObject.SetActive(false);
            RectTransform copy = Object.Instantiate(root.Transform, Screen, false);
            copy.gameObject.SetActive(true);
            var label = copy.GetChild(0).GetChild(0).GetComponent<Text>();
            Player.Frame();
            label.text = "abc";
            Player.Frame();
            At(label, 3, 3, 30, 20, copy);
            Sized(copy, 86, 26);
            Expect(label.GetComponent<PlainChild>().hideFlags.HasFlag(HideFlags.DontSaveInEditor));
        }

        public void FaultyTracksAreReportedOnceAndTheRestGoesOn()
        {
            Builder grid = Root().Grid("1fr oops"), cell = grid.Box().Size(10, 10);
            Player.Frame();
            grid.Padding(2);
            Player.Frame();
            At(cell.Transform, 2, 2, 10, 10);
            Expect(Player.Errors.Single().Contains("1fr oops"));
            Player.Errors.Clear();
        }

        public void AScriptMayDisableTheTreeWhileItIsWritten()
        {
            Builder root = Root();
            root.Box().Size(10, 10).With(out Saboteur saboteur);
            root.Box().Size(10, 10);
            saboteur.Victim = root.Transform.gameObject;
            Frames(2);
            Expect(root.Transform.drivenByObject == null);
        }

        sealed class Saboteur : MonoBehaviour
        {
            public GameObject Victim;
            void OnRectTransformDimensionsChange() => Victim.SetActive(false);
        }

        public void RandomEditsEndAsAFreshCopyDoes()
        {
            for (int seed = 0; seed < 40; seed++)
            {
                var random = new System.Random(seed);
                RectTransform root = Root().Width(600).Transform;
                for (int step = 0; step < 120; step++)
                {
                    EditAtRandom(random, root);
                    if (random.Next(4) != 0)
                        continue;
                    Player.Frame();
                    RectTransform copy = Object.Instantiate(root, Screen, false);
                    Player.Frame();
                    foreach (var (kept, fresh) in Below(root, false).Zip(Below(copy, false)))
                        Near(RectOf(kept), RectOf(fresh), 0.01f, $"seed {seed}, step {step}");
                    Object.Destroy(copy.gameObject);
                }
                Object.Destroy(root.gameObject);
            }
        }

        static List<RectTransform> Below(RectTransform root, bool includeInactive)
        {
            var all = new List<RectTransform>();
            root.GetComponentsInChildren(includeInactive, all);
            return all;
        }

        static void EditAtRandom(System.Random random, RectTransform root)
        {
            List<RectTransform> all = Below(root, true);
            RectTransform one = all[random.Next(all.Count)], other = all[random.Next(all.Count)];
            var layout = one.GetComponent<GessoLayout>();
            Size AnySize() => random.Next(3) switch { 0 => Size.Hug, 1 => Size.Fill(), _ => random.Next(20, 200) };
            switch (random.Next(one == root ? 4 : 12))
            {
                case 0:
                    Label(one, random.Next(30));
                    break;
                case 1:
                case 2:
                case 3:
                    Builder.On(Child(one)).Size(AnySize(), AnySize()).Layout((Arrangement)random.Next(3)).Padding(2);
                    break;
                case 4 when !Below(one, true).Contains(other):
                    one.SetParent(other, false);
                    break;
                case 5:
                    one.SetSiblingIndex(random.Next(one.parent.childCount));
                    break;
                case 6:
                    one.gameObject.SetActive(!one.gameObject.activeSelf);
                    break;
                case 7 when layout != null:
                    layout.enabled = !layout.enabled;
                    break;
                case 8:
                    Builder.On(one).Size(AnySize(), AnySize());
                    break;
                case 9 when one.TryGetComponent(out Text text):
                    text.text = new string('x', random.Next(30));
                    break;
                case 10 when layout != null:
                    layout.LeaveChildren = !layout.LeaveChildren;
                    break;
                case 11 when random.Next(2) == 0:
                    Object.Destroy(one.gameObject);
                    break;
            }
        }
    }
}
